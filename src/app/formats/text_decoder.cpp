#include "app/formats/text_decoder.hpp"

#include <cwchar>
#include <locale>

namespace pathscope::app {

std::string_view TextDecoder::decode(std::string_view bytes) {
    if (encoding_ == Encoding::Unknown && !bytes.empty()) {
        encoding_ = Encoding::Utf8;
        if (bytes.starts_with("\xFF\xFE")) encoding_ = Encoding::Utf16Little;
        if (bytes.starts_with("\xFE\xFF")) encoding_ = Encoding::Utf16Big;
    }
    if (!isUtf16()) return bytes;

    unfinished_ += bytes;
    const std::size_t highByte = encoding_ == Encoding::Utf16Little ? 1 : 0;
    std::u16string units(unfinished_.size() / 2, u'\0');
    for (std::size_t i = 0; i < units.size(); ++i)
        units[i] =
            static_cast<char16_t>(256 * static_cast<unsigned char>(unfinished_[2 * i + highByte]) +
                                  static_cast<unsigned char>(unfinished_[2 * i + 1 - highByte]));

    using Converter = std::codecvt<char16_t, char, std::mbstate_t>;
    const auto& converter = std::use_facet<Converter>(std::locale::classic());
    text_.resize(3 * units.size());
    std::mbstate_t state{};
    const char16_t* from = units.data();
    char* to = text_.data();
    // Half of a surrogate pair becomes the replacement character.
    while (converter.out(state, from, units.data() + units.size(), from, to,
                         text_.data() + text_.size(), to) == Converter::error)
        units[static_cast<std::size_t>(from - units.data())] = u'\uFFFD';
    unfinished_.erase(0, 2 * static_cast<std::size_t>(from - units.data()));
    return {text_.data(), static_cast<std::size_t>(to - text_.data())};
}

} // namespace pathscope::app
