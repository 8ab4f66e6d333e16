#pragma once

#include "pathscope/trace/detail/trace.hpp"

namespace pathscope::detail {

enum class Touch : std::uint8_t { Opened, Improved, Reopened, Expanded };

constexpr const char* nameOf(Touch touch) {
    return std::array{"opened", "improved", "reopened",
                      "expanded"}[static_cast<std::size_t>(touch)];
}

struct HistoryEntry {
    Touch touch;
    Step step;
    /// The open event itself or, for an expansion, the one that it took.
    OpenId open;
};

/// Whether this open event opened, improved or reopened its cell.
Touch touchOf(const Trace& trace, OpenId id);
/// Everything that is recorded of a cell, earliest first.
std::vector<HistoryEntry> historyOf(const Trace& trace, Cell cell);
/// The first step in (after, through] at which the two take different cells, or only one takes any.
std::optional<Step> firstDifference(const Trace& a, const Trace& b, Step after, Step through);

} // namespace pathscope::detail
