#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pathscope::detail {

enum class SearchColumn : std::uint8_t { Frame, Agent, Time, Expanded, From, To, Outcome, Cause };

/// Both ends are included.
struct FrameRange {
    std::int64_t first = 0;
    std::int64_t last = 0;

    friend bool operator==(const FrameRange&, const FrameRange&) = default;
};

/// Which of a session's searches to list, and in what order.
struct ListRequest {
    std::optional<FrameRange> frames;
    /// Each word must be in the agent, the name, the result or the cause, in any letter case.
    std::string words;
    double leastMilliseconds = 0;
    double leastExpansions = 0;
    Waste cause;
    SearchColumn column = SearchColumn::Time;
    bool isDescending = true;

    friend bool operator==(const ListRequest&, const ListRequest&) = default;
};

/// What the user has chosen to see of a play session, as far as saved work keeps it.
struct SessionChoices {
    ListRequest list;
    /// The chart's left and right edges, in frames. Without them it shows the whole session.
    std::optional<std::pair<double, double>> zoom;
    /// The number of the chosen search. Without one, the first in the list stands out.
    std::optional<std::uint64_t> selected;
    /// Whether the session takes the debugger's place.
    bool isShown = false;
    bool showsHeat = true;
    bool showsEnds = true;

    friend bool operator==(const SessionChoices&, const SessionChoices&) = default;
};

/// The positions of those searches among the profile's rows. Ties keep the order of the trace.
std::vector<std::uint32_t> listSearches(const SessionProfile& profile, const ListRequest& request);

std::span<const FrameRow> framesIn(const SessionProfile& profile, FrameRange range);
/// "1,415", or "-3".
std::string frameText(std::int64_t frame);
/// "Path found", "No path", ...
std::string_view labelOf(Ending ending);
/// It is empty for no waste.
std::string_view labelOf(Waste waste);
/// The search's agent, or its name if it has no agent.
const std::string& askerOf(const SessionProfile& profile, const SearchRow& row);

} // namespace pathscope::detail
