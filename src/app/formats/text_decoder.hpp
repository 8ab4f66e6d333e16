#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pathscope::app {

/// Turns the bytes of a text file into UTF-8, a piece at a time. A file that begins with the byte
/// order mark of UTF-16, as Windows PowerShell's `>` writes it, is decoded. Any other is unchanged.
class TextDecoder {
public:
    /// The text is valid until the next call, as long as `bytes` are valid too.
    std::string_view decode(std::string_view bytes);
    bool isUtf16() const { return encoding_ > Encoding::Utf8; }

private:
    enum class Encoding : std::uint8_t { Unknown, Utf8, Utf16Little, Utf16Big };

    Encoding encoding_ = Encoding::Unknown;
    /// The bytes of a character that the last piece left unfinished.
    std::string unfinished_;
    std::string text_;
};

} // namespace pathscope::app
