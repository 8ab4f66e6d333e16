#pragma once

#include "pathscope/trace/detail/trace.hpp"

#include <string>

namespace pathscope::detail {

enum class BreakOn : std::uint8_t { Opened, Improved, Expanded, Reopening, FallingF, AtStep };

struct Breakpoint {
    BreakOn event = BreakOn::AtStep;
    /// For the first three events.
    Cell cell = {};
    Step step = 0;

    bool isOnCell() const { return event <= BreakOn::Expanded; }
    /// The first step in (after, through] that meets it.
    std::optional<Step> firstHit(const Trace& trace, Step after, Step through) const;
    /// "3,4 is opened"
    std::string describe(const Coordinates& coordinates) const;

    friend bool operator==(const Breakpoint&, const Breakpoint&) = default;
};

} // namespace pathscope::detail
