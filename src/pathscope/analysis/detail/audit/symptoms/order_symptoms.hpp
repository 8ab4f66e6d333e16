#pragma once

#include "pathscope/analysis/detail/audit/replay/search_history.hpp"
#include <functional>
#include <vector>

namespace pathscope::detail {

/// What a search might take its cells by, least first.
using Priority = std::function<double(const Entry&)>;

/// A step that took its cell while another with a better priority was waiting.
struct PassedOver {
    Step step;
    EntryId taken;
    EntryId waiting;
};

/// Lists such steps in order, up to `most` of them. With `onlyImproved`, a waiting cell counts only
/// if its G had improved.
std::vector<PassedOver> findPassedOver(const SearchHistory& history, const Priority& priority,
                                       std::size_t most, bool onlyImproved = false);

} // namespace pathscope::detail
