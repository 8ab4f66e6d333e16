#include "app/formats/base64.hpp"

#include <array>

namespace pathscope::app {

namespace {

constexpr std::string_view kUrlAlphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

} // namespace

Result<std::string> decodeBase64(std::string_view text) {
    std::array<std::uint8_t, 256> valuesPlusOne{};
    for (std::size_t i = 0; i < kUrlAlphabet.size(); ++i)
        valuesPlusOne[static_cast<unsigned char>(kUrlAlphabet[i])] =
            static_cast<std::uint8_t>(i + 1);
    valuesPlusOne['+'] = valuesPlusOne['-'];
    valuesPlusOne['/'] = valuesPlusOne['_'];
    std::string bytes;
    std::uint32_t bits = 0;
    unsigned count = 0;
    for (const char c : text) {
        const std::uint8_t value = valuesPlusOne[static_cast<unsigned char>(c)];
        if (value == 0 && (c == '=' || kBlanks.find(c) != std::string_view::npos)) continue;
        if (value == 0) return Error{"the data is not base64"};
        bits = bits << 6U | (value - 1U);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes += static_cast<char>(bits >> count & 0xFFU);
    }
    return bytes;
}

std::string encodeBase64Url(std::string_view bytes) {
    std::string text;
    std::uint32_t bits = 0;
    unsigned count = 0;
    for (const char byte : bytes) {
        bits = bits << 8U | static_cast<unsigned char>(byte);
        for (count += 8; count >= 6; count -= 6) text += kUrlAlphabet[bits >> (count - 6) & 63U];
    }
    if (count > 0) text += kUrlAlphabet[bits << (6 - count) & 63U];
    return text;
}

} // namespace pathscope::app
