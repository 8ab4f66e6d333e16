#pragma once

#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::detail {

/// The report of the last tuning, or null.
const TuningReport* reportOf(const Ui& ui);
/// The index of the tried setting that the chosen run has now, if any.
std::optional<std::size_t> appliedSetting(const Ui& ui, const TuningReport& report);
/// Gives the chosen run a setting, with its algorithm.
void applySetting(Ui& ui, const TriedSetting& setting);

/// Plots two figures of each setting against each other, with the best trade-offs joined. A click
/// applies a setting.
void drawTunePlot(Ui& ui, const TuningReport& report);

} // namespace pathscope::detail
