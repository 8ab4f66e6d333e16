#include "pathscope/trace/detail/open_set.hpp"

#include <algorithm>

namespace pathscope::detail {

void OpenSet::moveTo(const Trace& trace, Step step) {
    if (trace_ != &trace || generation_ != trace.generation() || step < step_) {
        entries_.clear();
        scanned_ = 0;
    } else if (step == step_ && scanned_ == trace.opensThrough(step)) {
        return;
    }
    trace_ = &trace;
    generation_ = trace.generation();
    step_ = step;

    std::erase_if(entries_, [&](const Entry& entry) { return trace.retiredAt(entry.id) <= step; });
    const std::ptrdiff_t kept = std::ssize(entries_);
    const TieBreaker& ties = trace.header().ties;
    for (const OpenId end = trace.opensThrough(step); scanned_ < end; ++scanned_)
        if (trace.retiredAt(scanned_) > step)
            entries_.push_back(
                {trace.fInUnits(scanned_),
                 ties.rank<double>(trace.cellOf(scanned_), trace.log().opens[scanned_].g),
                 ties.age(scanned_), scanned_});
    std::sort(entries_.begin() + kept, entries_.end());
    std::inplace_merge(entries_.begin(), entries_.begin() + kept, entries_.end());
}

} // namespace pathscope::detail
