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
    /// An agent's name, which picks exactly that one. Otherwise each word must be in the agent, the
    /// name, the result, the cause or an error of the search, in any letter case, and a number must
    /// be there whole.
    std::string words;
    double leastMilliseconds = 0;
    double leastExpansions = 0;
    Waste cause;
    SearchColumn column = SearchColumn::Time;
    bool isDescending = true;

    bool filters() const {
        return frames || cause || !words.empty() || leastMilliseconds > 0 || leastExpansions > 0;
    }
    friend bool operator==(const ListRequest&, const ListRequest&) = default;
};

/// What the user has chosen to see of a play session, as far as saved work keeps it.
struct SessionChoices {
    ListRequest list;
    /// The chart's left and right edges, in frames. Without them it shows the whole session.
    std::optional<std::pair<double, double>> zoom;
    /// The playhead. Without one it is at the selected search, or else keeps to the newest frame.
    std::optional<std::int64_t> frame;
    /// The picked agent's name, and the number of the picked search.
    std::string unit;
    std::optional<std::uint64_t> selected;
    /// The cause of the card that is open.
    std::string openCard;
    /// Whether the session takes the debugger's place.
    bool isShown = false;
    bool showsRoutes = true;
    bool showsTrails = true;
    bool showsHeat = false;
    /// Whether the table of searches takes the place of the lanes.
    bool listsSearches = false;

    friend bool operator==(const SessionChoices&, const SessionChoices&) = default;
};

/// The positions of those searches among the profile's rows. Ties keep the order of the trace.
std::vector<std::uint32_t> listSearches(const SessionProfile& profile, const ListRequest& request);

/// The agents that have one of those searches, or all if nothing is filtered. Those with an
/// incident come first, and then they go by name.
std::vector<std::uint32_t> listAgents(const SessionProfile& profile, const ListRequest& request,
                                      std::span<const std::uint32_t> searches);
/// The agent that a filter's words name, such as "5", "agent 5" or "Archer 5".
std::optional<std::uint32_t> agentNamedBy(const SessionProfile& profile, std::string_view words);
std::span<const FrameRow> framesIn(const SessionProfile& profile, FrameRange range);
/// "1,415", or "-3".
std::string frameText(std::int64_t frame);
/// An agent's name as it is shown: "archer 5", or "unit 5" for a bare number.
std::string unitText(const std::string& agent);
/// "Path found", "No path", ...
std::string_view labelOf(Ending ending);
/// It is empty for no waste.
std::string_view labelOf(Waste waste);
/// The search's agent, or its name if it has no agent.
const std::string& askerOf(const SessionProfile& profile, const SearchRow& row);

} // namespace pathscope::detail
