#pragma once

#include "pathscope/overlay/detail/ui.hpp"
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace pathscope::detail {

// The controls that follow from the option table. Each changes the chosen run.

/// Sets an option from typed text. Returns what is wrong with the text, or nothing. The reason is
/// the option's own, without the flag's name that the command line puts before it.
std::string setTyped(Workbench& bench, std::size_t run, const Setting& typed);

/// Text that is not valid yet is marked and not applied, since the user may still be typing.
void applyTyped(Ui& ui, const std::optional<std::string>& typed, std::string_view name);

/// Says what is wrong with the field just drawn, while it has the focus.
void showTypingError(Ui& ui);

/// A list, a checkbox or a field, whichever suits the option.
void optionControl(Ui& ui, std::string_view name);

} // namespace pathscope::detail
