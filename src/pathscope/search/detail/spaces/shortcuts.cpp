#include "pathscope/search/detail/spaces/shortcuts.hpp"

#include <algorithm>

namespace pathscope::detail {

void Shortcuts::finish() {
    std::ranges::stable_sort(listed_, {}, &Shortcut::share);
    if (listed_.size() <= kMostListed) return;
    unlistedShare_ = std::min(unlistedShare_, listed_[kMostListed].share);
    listed_.resize(kMostListed);
    listed_.shrink_to_fit();
}

} // namespace pathscope::detail
