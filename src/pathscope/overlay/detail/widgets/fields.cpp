// The widgets that take typed text.

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/overlay/detail/widgets/widgets.hpp"

namespace pathscope::detail {

std::optional<std::string> Widgets::textField(const char* name, const char* help,
                                              std::string_view shown, float width) {
    std::string buffer(shown);
    buffer.resize(shown.size() + 1024);
    ImGui::SetNextItemWidth(width > 0 ? width : roomLeft());
    const bool edited = ImGui::InputText(concat("##", name).c_str(), buffer.data(), buffer.size(),
                                         ImGuiInputTextFlags_AutoSelectAll);
    describe(name, help);
    if (!edited) return std::nullopt;
    return buffer.substr(0, buffer.find('\0'));
}

std::optional<std::string>
Widgets::valueField(const char* name, const char* help, std::string_view shown,
                    const std::function<Result<void>(std::string_view)>& check, float width) {
    const ImGuiID id = ImGui::GetID(name);
    // A long fraction is rounded to fit, and keeps its exact value until another is typed.
    constexpr std::size_t kLongestNumber = 12;
    const bool isLong = shown.size() > kLongestNumber && shown.find('.') != std::string_view::npos;
    const auto number = isLong ? parseNumber(shown) : std::nullopt;
    const std::string brief = number ? formatDigits(*number, 7) : std::string(shown);
    auto typed = textField(name, help, brief, width);
    if (typed == brief) typed = shown;
    if (ImGui::IsItemActivated()) typing_ = {std::string(shown), std::string(shown)};
    std::optional<std::string> changed;
    if (typed) {
        const auto text = withDecimalPoint(trim(*typed));
        const Result<void> valid = text ? check(*text) : text.error();
        refusedField_ = valid ? 0 : id;
        if (!valid) whyRefused_ = valid.error().message;
        const std::string wanted = valid ? *text : typing_.before;
        if (std::exchange(typing_.inForce, wanted) != wanted) changed = wanted;
    }
    if (refusedField_ != id) return changed;
    if (!ImGui::IsItemActive()) {
        refusedField_ = 0;
        refusal_ = concat("The old value stays: ", whyRefused_, '.');
        return changed;
    }
    // The reason floats below the field, so that the other controls stay where they are.
    const Box field = Box::ofLastItem();
    const Point corner{field.min.x, field.max.y};
    const Point padding{em() / 3, em() / 5};
    const float wrap = 16 * em();
    const Point size =
        Point(ImGui::CalcTextSize(whyRefused_.c_str(), nullptr, false, wrap)) + padding * 2;
    const Point shownAt{std::min(corner.x, ImGui::GetIO().DisplaySize.x - size.x), corner.y};
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(shownAt, shownAt + size, theme.colors.backdrop, em() / 4);
    list.AddText(nullptr, 0, shownAt + padding, theme.colors.errorText, whyRefused_.c_str(),
                 nullptr, wrap);
    record(whyRefused_);
    return changed;
}

bool Widgets::numberField(const char* name, const char* help, double& value, double low,
                          double high, float width) {
    const auto check = [&](std::string_view text) -> Result<void> {
        if (const auto number = parseNumber(text); number && *number >= low && *number <= high)
            return {};
        return Error{concat(inQuotes(text), " is not a number from ", low, " to ", high)};
    };
    const auto typed = valueField(name, help, formatExact(value), check, width);
    if (typed) value = parseNumber(*typed).value_or(value);
    return typed.has_value();
}

bool Widgets::integerField(const char* label, const char* help, int& value, int low, int high) {
    const auto check = [&](std::string_view text) -> Result<void> {
        if (const auto number = parseInteger(text); number && *number >= low && *number <= high)
            return {};
        return Error{concat(inQuotes(text), " is not a whole number from ", low, " to ", high)};
    };
    rowLabel(label);
    const auto typed = valueField(label, help, std::to_string(value), check);
    if (typed) value = static_cast<int>(parseInteger(*typed).value_or(value));
    return typed.has_value();
}

} // namespace pathscope::detail
