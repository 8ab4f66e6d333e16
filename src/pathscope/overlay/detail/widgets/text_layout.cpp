#include "pathscope/overlay/detail/widgets/text_layout.hpp"

#include "pathscope/base/detail/text.hpp"

namespace pathscope::detail {

Point textSize(std::string_view text) {
    return text.empty() ? Point{0, ImGui::GetFontSize()}
                        : Point(ImGui::CalcTextSize(text.data(), text.data() + text.size()));
}

std::string fitText(std::string_view text, float width) {
    if (textSize(text).x <= width) return std::string(text);
    text = text.substr(0, 400);
    const float room = width - textSize("...").x;
    const auto splitsCharacter = [&](std::size_t end) {
        return end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U;
    };
    std::size_t end = text.size();
    while (end > 0 && (splitsCharacter(end) || textSize(text.substr(0, end)).x > room)) --end;
    return concat(text.substr(0, end), "...");
}

std::string wrapText(std::string_view text, float width) {
    std::string lines(text);
    std::size_t lineStart = 0;
    for (std::size_t space = text.find(' '); space != std::string_view::npos;) {
        const std::size_t next = text.find(' ', space + 1);
        if (textSize(text.substr(lineStart, next - lineStart)).x >= width) {
            lines[space] = '\n';
            lineStart = space + 1;
        }
        space = next;
    }
    return lines;
}

} // namespace pathscope::detail
