#pragma once

#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::detail {

/// Work against the worst excess, with the best trade-offs joined. Returns the point clicked.
std::optional<std::size_t> drawTunePlot(Ui& ui, const TuningReport& report,
                                        std::optional<std::size_t> chosen);

} // namespace pathscope::detail
