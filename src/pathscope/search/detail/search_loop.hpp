#pragma once

#include "pathscope/search/detail/search_state.hpp"

// Left to its own estimates, GCC makes calls of the expander's lambdas, which costs 70% more time.
// Under a sanitizer, inlining them all takes minutes to compile.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define PATHSCOPE_INLINE_CALLEES
#elif defined(__GNUC__) || defined(__clang__)
#define PATHSCOPE_INLINE_CALLEES [[gnu::flatten, gnu::noinline]]
#elif __has_cpp_attribute(msvc::flatten)
#define PATHSCOPE_INLINE_CALLEES [[msvc::flatten]] __declspec(noinline)
#else
#define PATHSCOPE_INLINE_CALLEES
#endif

namespace pathscope::detail {

/// The one A* loop. Stepping, running to the end, recording and benchmarking all come here.
template <class Open, class Expander, class Listener>
PATHSCOPE_INLINE_CALLEES Status runSearchLoop(SearchState& state, Open& open,
                                              const Expander& expander, Listener& listener,
                                              std::uint64_t budget) {
    const NodeView nodes = state.nodes.view();
    const PackedCell goal = state.goalKey;
    const bool stopsOnOpening = state.map->options.stop == StopRule::Opened;

    const bool tracksNearest = state.map->options.partial;
    Status status = Status::Running;
    PackedCell cell = state.current;
    std::uint64_t steps = 0;
    bool tookGoal = false;
    // Settling before the budget is tested ends a hopeless search on its last step, not after it.
    while (status == Status::Running) {
        if (!open.settle(nodes)) {
            status = Status::NoPath;
            break;
        }
        if (steps == budget) break;
        cell = open.best();
        open.pop();
        ++steps;
        listener.take(cell);
        std::uint64_t* slot = nodes.slot(cell);
        const Node node = nodes.read(slot);
        NodeView::close(slot);
        if (cell == goal) {
            tookGoal = true;
            status = Status::Found;
            break;
        }
        if (tracksNearest) [[unlikely]]
            state.offerAsNearest(cell, node.g());
        expander.expand(nodes, cell, slot, node, open, listener);
        if (stopsOnOpening && nodes.at(goal).isSeen()) status = Status::Found;
    }
    state.current = cell;
    state.steps += steps;
    state.expanded += steps - (tookGoal ? 1 : 0);
    return status;
}

} // namespace pathscope::detail
