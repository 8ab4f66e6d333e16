#pragma once

#include "pathscope/search/detail/options/option_table.hpp"
#include <string>
#include <type_traits>
#include <vector>

namespace pathscope::detail {

/// `member` gives a reference to an enum whose values are in the order of `choices`.
template <class Member>
OptionSpec choiceOption(std::string_view name, const char* label, const char* help, Member member,
                        const std::vector<Choice>& choices) {
    const auto get = [=](const SearchOptions& options) {
        return std::string(choices[static_cast<std::size_t>(member(options))].name);
    };
    const auto set = [=](SearchOptions& options, std::string_view text) -> Result<void> {
        const auto index = findChoice(choices, text);
        if (!index) return index.error();
        member(options) = static_cast<std::remove_cvref_t<decltype(member(options))>>(*index);
        return {};
    };
    return {name, label, help, OptionKind::Choice, {}, choices, get, set};
}

} // namespace pathscope::detail
