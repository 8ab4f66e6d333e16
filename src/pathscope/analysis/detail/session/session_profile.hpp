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
    WasteKind{Cause::SharedGoal, "Shared goal",
              "Eight or more searches went to one goal in one frame."},
    WasteKind{Cause::TimeOutsideLoop, "Time outside the loop",
              "It took over 1 ms, and over ten times what its expansions explain."},
    WasteKind{Cause::LongSearch, "Long search", "It is over the frame budget by itself."}};

/// The position in kWastes. No waste comes after them all.
constexpr std::size_t positionOf(Waste waste) {
    std::size_t position = 0;
    while (position < kWastes.size() && kWastes[position].cause != waste) ++position;
    return position;
}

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
    Waste waste;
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
    /// A search's position here is its number.
    std::vector<SearchRow> rows;
    /// The numbers of the searches, ordered by frame.
    std::vector<std::uint32_t> byFrame;
    /// Only the frames that have a search, in order.
    std::vector<FrameRow> frames;
    bool hasFrames = false;
    /// Whether any search has a time. Without one, all milliseconds are 0 and mean nothing.
    bool hasTimes = false;
    /// The largest comes first.
    std::vector<Finding> findings;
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
    /// The usual time for an expansion, unless that is more than any loop takes.
    double fairExpansionTime() const;
    /// Up to this many frames, the slowest first.
    std::vector<const FrameRow*> worstFrames(std::size_t count) const;
    World namesFor(const SearchRow& row) const {
        return {maps.baseOf(row.map).data(), rules[row.rules].origin, rules[row.rules].offset};
    }
};

/// Works out the frames, each search's waste and the findings, for a budget in milliseconds.
/// The rows come with their unreachable goals and repeats marked.
void analyzeSession(SessionProfile& profile, double frameBudget);

} // namespace pathscope::detail
