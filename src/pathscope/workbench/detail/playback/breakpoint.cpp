#include "pathscope/workbench/detail/playback/breakpoint.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/trace/detail/history.hpp"

namespace pathscope::detail {

namespace {

bool meets(Touch touch, BreakOn event) {
    if (event == BreakOn::Expanded) return touch == Touch::Expanded;
    return touch == Touch::Reopened ||
           touch == (event == BreakOn::Opened ? Touch::Opened : Touch::Improved);
}

std::optional<Step> firstFallOfF(const Trace& trace, Step after, Step through) {
    // Each half of a bidirectional search has a rising F of its own.
    const Step stride = trace.header().isTwoSided ? 2 : 1;
    const auto fAt = [&](Step step) { return trace.fTaken(step); };
    for (Step step = std::max(after, stride) + 1; step <= std::min(through, trace.steps()); ++step)
        if (fAt(step) < fAt(step - stride) * (1 - kTolerance)) return step;
    return std::nullopt;
}

} // namespace

std::optional<Step> Breakpoint::firstHit(const Trace& trace, Step after, Step through) const {
    const auto within = [&](Step at) {
        return at > after && at <= through ? std::optional(at) : std::nullopt;
    };
    if (event == BreakOn::AtStep) return within(step);
    if (event == BreakOn::FallingF) return firstFallOfF(trace, after, through);
    if (event == BreakOn::Reopening) {
        const auto next = std::ranges::upper_bound(trace.reopenings(), after);
        return next == trace.reopenings().end() ? std::nullopt : within(*next);
    }
    for (const HistoryEntry& entry : historyOf(trace, cell))
        if (meets(entry.touch, event) && within(entry.step)) return entry.step;
    return std::nullopt;
}

std::string Breakpoint::describe(const World& names) const {
    switch (event) {
    case BreakOn::Opened: return concat(names(cell), " is opened");
    case BreakOn::Improved: return concat(names(cell), " is improved");
    case BreakOn::Expanded: return concat(names(cell), " is expanded");
    case BreakOn::Reopening: return concat("a ", names.noun(), " is reopened");
    case BreakOn::FallingF: return "F falls";
    case BreakOn::AtStep: return concat("step ", step, " is reached");
    }
    return {};
}

} // namespace pathscope::detail
