#pragma once

#include "pathscope/analysis/detail/audit/audit_summary.hpp"
#include "pathscope/analysis/detail/session/map_history.hpp"
#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <array>
#include <span>
#include <string>
#include <vector>

namespace pathscope::detail {

/// Why a search's time was wasted. A search counts under the first that fits it.
enum class Waste : std::uint8_t {
    UnreachableGoal,
    RepeatedQuery,
    SharedGoal,
    TimeOutsideLoop,
    LongSearch,
    None
};
inline constexpr std::size_t kWasteCount = static_cast<std::size_t>(Waste::None);

/// The name that JSON has for each Waste, its label and what it means.
inline constexpr std::array<Choice, kWasteCount> kWastes = {
    {{"unreachable-goal", "Unreachable goal", "There was no route on the map as it was then."},
     {"repeated-query", "Repeated query",
      "An earlier search had the same start, goal, map and rules."},
     {"shared-goal", "Shared goal", "Eight or more searches went to one goal in one frame."},
     {"time-outside-loop", "Time outside the loop",
      "It took over 1 ms, and over ten times the usual time for each expansion."},
     {"long-search", "Long search", "It is over the frame budget by itself."}}};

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
    /// These are positions in SessionProfile::rules and SessionProfile::texts.
    std::uint32_t rules = 0;
    std::uint32_t agent = 0;
    std::uint32_t name = 0;
    Ending ending = Ending::Unfinished;
    Waste waste = Waste::None;
    bool hasEvents = false;
    bool hasTime = false;
    /// The trace declared no map for it, so its world is what its own events show.
    bool isWorldFromEvents = false;
    /// What its audit found: any error, and that it reported no path where a route exists.
    bool hasErrors = false;
    bool missesRoute = false;
};

struct FrameRow {
    std::int64_t frame = 0;
    double milliseconds = 0;
    /// The frame's searches are those of SessionProfile::byFrame from `first` on.
    std::uint32_t first = 0;
    std::uint32_t searches = 0;
    /// The time under each Waste, with Waste::None last.
    std::array<float, kWasteCount + 1> timeByWaste{};

    /// The waste that took most of the frame's time. It is None if the searches without any took
    /// more.
    Waste mainWaste() const;
};

struct WasteFinding {
    Waste cause = Waste::None;
    std::uint64_t searches = 0;
    double milliseconds = 0;
    /// An estimate, in milliseconds. The fix says how it was made.
    double saving = 0;
    std::string message;
    std::string fix;
    /// The position of the slowest of those searches.
    std::uint32_t slowest = 0;
};

/// A play session: its searches, its frames and where its time went. It is not changed once made,
/// so any thread may read it.
struct SessionProfile {
    double frameBudget = 1;
    /// A search's position here is its number.
    std::vector<SearchRow> rows;
    /// The numbers of the searches, ordered by frame.
    std::vector<std::uint32_t> byFrame;
    /// Only the frames that have a search, in order.
    std::vector<FrameRow> frames;
    bool hasFrames = false;
    /// The largest comes first.
    std::vector<WasteFinding> findings;
    double milliseconds = 0;
    std::uint64_t framesOverBudget = 0;
    /// The median time for one expansion, in milliseconds.
    double usualExpansionTime = 0;

    /// What the audits of the searches have found.
    AuditSummary audit;
    /// The game's runs that were appended to one file. Each run's frames are numbered on from the
    /// run before.
    std::uint32_t runs = 1;

    MapHistory maps;
    /// The declared and fitted rules. `estimate` has the settings that give the program's H, where
    /// some do.
    std::vector<SearchOptions> rules;
    Settings estimate;
    /// For each of the rules, the game's units that its searches were written in.
    std::vector<std::optional<CellSize>> cellSizes;
    /// The agents and names. The first is empty.
    std::vector<std::string> texts;

    std::span<const std::uint32_t> searchesIn(const FrameRow& frame) const {
        return std::span(byFrame).subspan(frame.first, frame.searches);
    }
    /// Up to this many frames, the slowest first.
    std::vector<const FrameRow*> worstFrames(std::size_t count) const;
    CellNames namesFor(const SearchRow& row) const {
        return {maps.baseOf(row.map).data(), rules[row.rules].origin, rules[row.rules].offset};
    }
};

/// Works out the frames, each search's waste and the findings, for a budget in milliseconds.
/// The rows come with their unreachable goals and repeats marked.
void analyzeSession(SessionProfile& profile, double frameBudget);

} // namespace pathscope::detail
