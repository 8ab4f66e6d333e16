#pragma once

#include "pathscope/trace/detail/trace.hpp"

#include "pathscope/grid/detail/worlds/world.hpp"
#include <string>

namespace pathscope::detail {

enum class BreakOn : std::uint8_t { Opened, Improved, Expanded, Reopening, FallingF, AtStep };

struct Breakpoint {
    BreakOn event = BreakOn::AtStep;
    /// The cell to watch, for Opened, Improved and Expanded.
    Cell cell = {};
    Step step = 0;

    bool isOnCell() const { return event <= BreakOn::Expanded; }
    /// The first step in (after, through] at which the breakpoint is hit.
    std::optional<Step> firstHit(const Trace& trace, Step after, Step through) const;
    /// The condition in words, such as "3,4 is opened".
    std::string describe(const World& names) const;

    friend bool operator==(const Breakpoint&, const Breakpoint&) = default;
};

} // namespace pathscope::detail
