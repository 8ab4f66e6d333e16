#pragma once

// The controls and keys that follow from the option table. Each changes the chosen run.

#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::detail {

/// What the option table needs to know of the chosen run.
OptionContext optionContextOf(const Ui& ui);

/// Calls `draw` unless the option is irrelevant. If another option overrides it, its controls are
/// grayed, and their tooltip is the reason.
void ifOptionApplies(Ui& ui, std::string_view name,
                     const std::function<void(const char* help)>& draw);
/// A list, a checkbox or a field, whichever suits the option, where it applies.
void optionControl(Ui& ui, std::string_view name);
/// A field for an option's value, or for the part of it between `before` and `after`. It returns
/// the text whenever that changes, and applies it unless it is an empty part.
std::optional<std::string> optionPartField(Ui& ui, const char* label, const char* help,
                                           std::string_view shown, std::string_view name,
                                           const std::string& before = {},
                                           const std::string& after = {});

/// For a key: sets an option, or says why that would have no effect.
void setIfItApplies(Ui& ui, std::string_view name, const std::string& value);
/// For a key: goes on to the next of an option's choices that can run here.
void chooseNextValue(Ui& ui, std::string_view name);

} // namespace pathscope::detail
