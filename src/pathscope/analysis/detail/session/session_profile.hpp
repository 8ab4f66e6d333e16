#pragma once

#include "pathscope/analysis/detail/audit/audit_summary.hpp"
#include "pathscope/analysis/detail/session/agent_track.hpp"
#include "pathscope/analysis/detail/session/map_history.hpp"
#include "pathscope/analysis/detail/session/route_list.hpp"
#include "pathscope/analysis/detail/session/time_model.hpp"
#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <array>
#include <span>
#include <string>
#include <vector>

namespace pathscope::detail {

/// Why a search's time was wasted, if it was.
using Waste = std::optional<Cause>;

struct WasteKind {
    Cause cause;
    std::string_view label;
    const char* help;
};

/// A search counts under the first of these that fits it.
inline constexpr std::array kWastes = {
    WasteKind{Cause::UnreachableGoal, "Unreachable goal",
              "There was no route on the map as it was then."},
    WasteKind{Cause::RepeatedQuery, "Repeated query",
              "An earlier search had the same start, goal, map and rules."},
    WasteKind{Cause::Repaths, "Path still good",
              "Its agent stood on an earlier path to that goal, which was still open."},
    WasteKind{Cause::SharedGoal, "Shared goal",
              "Eight or more searches from different starts went to one goal within 30 frames."},
    WasteKind{Cause::TimeOutsideLoop, "Time outside the loop",
              "Its expansions explain little of its time."},
    WasteKind{Cause::SlowOpenList, "Slow open list",
              "Each expansion took much longer than in the session's small searches."},
    WasteKind{Cause::LongSearch, "Long search", "It is over the frame budget by itself."}};

/// The position in kWastes. No waste comes after them all.
constexpr std::size_t positionOf(Waste waste) {
    std::size_t position = 0;
    while (position < kWastes.size() && kWastes[position].cause != waste) ++position;
    return position;
}

inline constexpr std::int64_t kUsualStuckFrames = 120;

/// What is kept of one search. Its events stay in the trace.
struct SearchRow {
    /// A search without a frame has that of the one before or, if none had any, its own number.
    std::int64_t frame = 0;
    std::uint64_t fileOffset = 0;
    double milliseconds = 0;
    /// The start and the goal, in the trace's own numbers.
    Query query;
    std::uint32_t expansions = 0;
    MapVersion map = 0;
    /// As in MapPeriod.
    std::uint32_t level = 0;
    /// These are positions in SessionProfile::rules and SessionProfile::texts.
    std::uint32_t rules = 0;
    std::uint32_t agent = 0;
    std::uint32_t name = 0;
    Ending ending = Ending::Unfinished;
    Waste waste;
    bool hasEvents = false;
    bool hasTime = false;
    /// The trace declared no map for it, so its world is what its own events show.
    bool isWorldFromEvents = false;
    /// What its audit found: any error, and that it reported no path where a route exists.
    bool hasErrors = false;
    bool missesRoute = false;
    bool hasBadPath = false;
    /// Its audit, which sees no other search, found that its expansions do not explain its time.
    bool hasTimeAdvice = false;
    /// Its long time is put down to a pause of the game.
    bool wasPaused = false;
    /// Its route is the line to walk, and not merely the middles of a navmesh's faces.
    bool hasLine = false;
    /// Its path is in the game's units, and moves by one of them at a time.
    bool stepsByOneUnit = false;
    /// The cost of its path and of the shortest, each where the audit could tell.
    std::optional<float> cost;
    std::optional<float> shortestCost;
};

/// Somebody in the game who asks for paths or is seen to move.
struct Agent {
    /// A position in SessionProfile::texts.
    std::uint32_t name = 0;
    AgentTrack track = {};
    /// The numbers of its searches, ordered by frame.
    std::vector<std::uint32_t> searches = {};
    /// The frames in which it stopped on purpose, in order.
    std::vector<std::int64_t> idleFrames = {};
};

/// One time that a search gave a wrong answer, or that an agent went wrong.
struct Incident {
    /// The frames for which it holds.
    std::int64_t frame = 0;
    std::int64_t lastFrame = 0;
    /// A position in SessionProfile::errors.
    std::uint32_t error = 0;
    /// A position in SessionProfile::agents, unless the search names no agent.
    std::optional<std::uint32_t> agent = {};
    /// The wrong search, or the one whose path the agent had.
    std::optional<std::uint32_t> search = {};
    /// Where the agent stood, or the wall that it came to, in the trace's own numbers.
    FlatPoint at = {};
    /// How bad it is: the frames without progress, the distance from the path, and so on.
    double size = 0;
    /// The agent that stood in its way, if any did.
    std::optional<std::uint32_t> blocker = {};
};

/// The game's map from a frame on.
struct MapPeriod {
    std::int64_t frame = 0;
    MapVersion map = 0;
    /// A position in SessionProfile::rules, which says how the cells are numbered.
    std::uint32_t rules = 0;
    /// Goes up with each run of the game, and each time that it replaces its map. No path is
    /// followed from one level into the next.
    std::uint32_t level = 0;
    /// The width of a cell in the units of the positions. On a graph it is the length that stands
    /// for one.
    double cell = 1;
};

/// A box around positions, in their own units.
struct WalkedArea {
    FlatPoint low;
    FlatPoint high;
};

/// One error that the audit found in one search.
struct WrongSearch {
    std::uint32_t search = 0;
    FindingKind kind = FindingKind::IllegalMove;
    std::optional<Cause> cause;
};

/// Times such as 0.1 + 0.2 add up to a hair over their sum.
constexpr bool isOver(double milliseconds, double limit) {
    return milliseconds > limit * (1 + 1e-9);
}

struct FrameRow {
    std::int64_t frame = 0;
    double milliseconds = 0;
    /// The frame's searches are those of SessionProfile::byFrame from `first` on.
    std::uint32_t first = 0;
    std::uint32_t searches = 0;
    /// The time under each Waste, with that of the searches without any last.
    std::array<float, kWastes.size() + 1> timeByWaste{};

    /// The waste that took most of the frame's time. It is empty if the searches without any took
    /// more.
    Waste mainWaste() const;
};

/// A play session: its searches, its frames and where its time went. It is not changed once made,
/// so any thread may read it.
struct SessionProfile {
    double frameBudget = 1;
    /// An agent that gets no further for this long is stuck.
    std::int64_t stuckFrames = kUsualStuckFrames;
    /// A search's position here is its number.
    std::vector<SearchRow> rows;
    /// The numbers of the searches, ordered by frame.
    std::vector<std::uint32_t> byFrame;
    /// Only the frames that have a search, in order.
    std::vector<FrameRow> frames;
    bool hasFrames = false;
    /// Whether any search has a time. Without one, all milliseconds are 0 and mean nothing.
    bool hasTimes = false;
    /// The first and the last frame that anything was recorded in.
    std::int64_t firstFrame = 0;
    std::int64_t lastFrame = 0;

    /// What is wrong with the searches and the agents, each once and without its effects. What most
    /// searches have comes first.
    std::vector<Finding> errors;
    /// Every time that one of those errors happened, ordered by frame.
    std::vector<Incident> incidents;
    /// The audit's advice, without what is also a waste.
    std::vector<Finding> advice;
    /// The wastes. The largest comes first.
    std::vector<Finding> findings;
    /// A sentence for each thing that was assumed, or that could not be judged.
    std::vector<std::string> notes;
    /// Those of the notes that say what could not be judged of the agents.
    std::vector<std::string> gaps;
    /// Why nothing was judged, if the searches seem to be in other units than the trace says.
    std::string wrongUnits;
    /// The lines of the trace that could not be read. Each may have hidden an error.
    std::uint64_t unreadLines = 0;
    double milliseconds = 0;
    std::uint64_t framesOverBudget = 0;
    TimeModel times;
    /// What the audits of the searches have found.
    AuditSummary audit;
    std::vector<WrongSearch> wrongSearches;
    /// The game marks the cells that its units stand on as walls.
    bool unitsAreWalls = false;

    /// In the order in which they first appear.
    std::vector<Agent> agents;
    /// The position in `agents` of each of the texts that names one.
    std::vector<std::optional<std::uint32_t>> agentOfText = {std::nullopt};
    /// The positions that were left out because their agent already had a later one.
    std::uint64_t lateReports = 0;
    RouteList routes;
    /// What is added to the x and y of a position, in a game that has a cell's middle elsewhere
    /// than at .5.
    double positionShift = 0;
    /// The agents whose positions were judged.
    std::uint64_t watchedAgents = 0;

    MapHistory maps;
    /// Ordered by frame. It is not empty if there is a row.
    std::vector<MapPeriod> mapPeriods;
    /// The frame in which each level begins.
    std::vector<std::int64_t> levelFrames;
    /// Where agents were on each level. The list may be shorter than that of the levels.
    std::vector<std::optional<WalkedArea>> walkedAreas;
    /// The declared and fitted rules. `estimate` has the settings that give the program's H, where
    /// some do.
    std::vector<SearchOptions> rules;
    Settings estimate;
    /// For each of the rules, the game's units that its searches were written in.
    std::vector<std::optional<CellSize>> cellSizes;
    /// The agents and names. The first is empty.
    std::vector<std::string> texts = {""};

    std::span<const std::uint32_t> searchesIn(const FrameRow& frame) const {
        return std::span(byFrame).subspan(frame.first, frame.searches);
    }
    /// Up to this many frames, the slowest first.
    std::vector<const FrameRow*> worstFrames(std::size_t count) const;
    void noteGap(std::string sentence) { gaps.push_back(notes.emplace_back(std::move(sentence))); }
    World namesFor(const SearchRow& row) const {
        return {maps.baseOf(row.map).data(), rules[row.rules].origin, rules[row.rules].offset};
    }
};

/// Works out the frames, each search's waste, the errors and the findings, for a budget in
/// milliseconds. The rows come with their unreachable goals and repeats marked.
void analyzeSession(SessionProfile& profile, double frameBudget);

} // namespace pathscope::detail
