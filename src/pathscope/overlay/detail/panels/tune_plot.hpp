#pragma once

#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::detail {

/// Plots each setting's work against its worst excess, with the best trade-offs joined. Returns the
/// point that was clicked.
std::optional<std::size_t> drawTunePlot(Ui& ui, const TuningReport& report,
                                        std::optional<std::size_t> chosen);

} // namespace pathscope::detail
