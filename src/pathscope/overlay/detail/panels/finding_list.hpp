#pragma once

#include "pathscope/analysis/detail/findings/finding.hpp"
#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::detail {

/// One finding in full, as a card, and the others as rows that open when they are clicked.
/// `context` is a sentence about the search, which is added to the first finding's message.
void drawFindingList(Ui& ui, std::span<const Finding> findings, std::string_view context = {});

} // namespace pathscope::detail
