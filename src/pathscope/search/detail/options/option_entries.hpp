#pragma once

// What the entries of the option table are written with.

#include "pathscope/base/detail/flag_advice.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <type_traits>

namespace pathscope::detail {

/// The parts of the table.
std::vector<OptionSpec> worldOptions();
std::vector<OptionSpec> tileOptions();
std::vector<OptionSpec> searchOptions();
OptionSpec saveUnitOption();

/// An entry while it is being written.
struct OptionEntry : OptionSpec {
    OptionEntry& limitedBy(OptionRule limit) {
        rule = limit;
        return *this;
    }
    OptionEntry& titled(OptionGetter text) {
        title = std::move(text);
        return *this;
    }
    OptionEntry& repeatable() {
        isRepeatable = true;
        return *this;
    }
    OptionEntry& first() {
        goesFirst = true;
        return *this;
    }
};

inline OptionEntry textOption(OptionGroup group, std::string_view name, const char* label,
                              const char* help, std::string_view placeholder, OptionGetter get,
                              OptionSetter set) {
    return {
        {group, name, label, help, std::move(get), std::move(set), OptionKind::Text, placeholder}};
}

/// `member` returns a reference to an enum whose values are in the order of `choices`.
template <class Member>
OptionEntry choiceOption(OptionGroup group, std::string_view name, const char* label,
                         const char* help, Member member, const std::vector<Choice>& choices) {
    OptionEntry spec{{group, name, label, help, {}, {}, OptionKind::Choice, {}, choices}};
    spec.get = [=](const SearchOptions& options) {
        return std::string(choices[static_cast<std::size_t>(member(options))].name);
    };
    spec.set = [=](SearchOptions& options, std::string_view text) -> Result<void> {
        const auto index = findChoice(choices, text);
        if (!index) return index.error();
        member(options) = static_cast<std::remove_cvref_t<decltype(member(options))>>(*index);
        return {};
    };
    return spec;
}

inline std::optional<WhyNot> irrelevantIf(bool holds, std::string_view reason) {
    if (!holds) return std::nullopt;
    return WhyNot{WhyNot::Kind::Irrelevant, std::string(reason)};
}

inline std::optional<WhyNot> overriddenIf(bool holds, std::string_view reason) {
    if (!holds) return std::nullopt;
    return WhyNot{WhyNot::Kind::Overridden, std::string(reason)};
}

inline WhyNot refused(std::string reason) { return {WhyNot::Kind::Refused, std::move(reason)}; }

/// For an option that a world allows only at its default.
inline WhyNot onlyDefault(bool isDefault, std::string reason, std::string_view flag) {
    if (isDefault) return {WhyNot::Kind::Irrelevant, std::move(reason)};
    return refused(reason + flagAdvice(concat(" (", flag, ')')));
}

inline std::optional<WhyNot> needsGridSteps(const OptionContext& context) {
    return irrelevantIf(!context.world.hasGrid(), "a graph has its own edges and costs");
}

inline std::string noText(const SearchOptions& /*options*/) { return {}; }

} // namespace pathscope::detail
