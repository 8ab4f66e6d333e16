#include "pathscope/workbench/detail/session/session_levels.hpp"

#include "pathscope/base/detail/text.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <utility>

namespace pathscope::detail {

namespace {

Query queryOnGrid(const SessionProfile& session, const SearchRow& row) {
    const Coordinates coordinates = session.namesFor(row).coordinates();
    return {coordinates.toGrid(row.query.start), coordinates.toGrid(row.query.goal)};
}

/// The levels that restrict a setting the most. For each set of rules they are the one with the
/// cheapest ground, which limits the weight, and the one with the costliest, which may be the only
/// terrain there is.
std::set<std::size_t> findExtremes(const SessionProfile& session,
                                   std::span<const SessionLevel> levels) {
    using Extreme = std::pair<double, std::size_t>;
    std::map<std::uint32_t, std::pair<Extreme, Extreme>> byRules;
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const SearchRow& row = session.rows[levels[index].searches.front()];
        const TerrainSummary terrain = session.maps.gridAt(row.map).data().summary();
        const Extreme cheap{terrain.cheapest, index};
        const Extreme costly{-terrain.costliest, index};
        auto& [cheapest, costliest] = byRules.try_emplace(row.rules, cheap, costly).first->second;
        cheapest = std::min(cheapest, cheap);
        costliest = std::min(costliest, costly);
    }
    std::set<std::size_t> extremes;
    for (const auto& [rules, both] : byRules)
        extremes.insert({both.first.second, both.second.second});
    return extremes;
}

/// The levels of every `every`-th search, in the order in which they first occur.
std::vector<SessionLevel> groupSearches(const SessionProfile& session, std::size_t every) {
    std::vector<SessionLevel> levels;
    std::map<std::pair<std::uint64_t, std::uint32_t>, std::size_t> positions;
    for (std::size_t number = 0; number < session.rows.size(); number += every) {
        const SearchRow& row = session.rows[number];
        const Query query = queryOnGrid(session, row);
        if (const Grid& grid = session.maps.baseOf(row.map);
            !grid.contains(query.start) || !grid.contains(query.goal))
            continue;
        const auto [place, isNew] =
            positions.try_emplace({session.maps.fingerprintOf(row.map), row.rules}, levels.size());
        if (isNew) levels.emplace_back();
        levels[place->second].searches.push_back(static_cast<std::uint32_t>(number));
    }
    return levels;
}

} // namespace

std::vector<SessionLevel> levelsOf(const SessionProfile& session, std::size_t every,
                                   std::size_t most) {
    std::vector<SessionLevel> levels = groupSearches(session, every);
    if (most == SIZE_MAX || (every == 1 && levels.size() <= most)) return levels;
    std::ranges::stable_sort(levels, std::greater{},
                             [](const SessionLevel& level) { return level.searches.size(); });

    // A level that `every` skips is represented by its first search. It comes last, so it is an
    // extreme only if no other is as far out.
    const std::size_t sampled = levels.size();
    if (every > 1)
        for (const SessionLevel& level : groupSearches(session, 1))
            levels.push_back({{level.searches.front()}});
    const std::set<std::size_t> extremes = findExtremes(session, levels);
    std::vector<SessionLevel> kept;
    kept.reserve(levels.size());
    for (const std::size_t index : extremes) kept.push_back(levels[index]);
    for (std::size_t index = 0; index < sampled; ++index)
        if (!extremes.contains(index)) kept.push_back(levels[index]);
    kept.resize(std::min(kept.size(), most));
    return kept;
}

std::string describeLeftOut(const SessionProfile& session, std::span<const SessionLevel> levels,
                            std::size_t every, std::size_t most) {
    std::size_t queries = 0;
    for (const SessionLevel& level : levels) queries += level.searches.size();
    const std::size_t wanted = (session.rows.size() + every - 1) / every;
    if (queries >= wanted) return "";
    return concat(formatCount(wanted - queries), " of the trace's queries are left out: ",
                  levels.size() == most ? concat("only ", most, " states of its map are used")
                                        : "they are off the map");
}

TunedLevel contentsOf(const SessionProfile& session, const SessionLevel& level) {
    const SearchRow& first = session.rows[level.searches.front()];
    TunedLevel contents{session.maps.gridAt(first.map), session.rules[first.rules], {}};
    for (const std::uint32_t number : level.searches)
        contents.queries.push_back(queryOnGrid(session, session.rows[number]));
    return contents;
}

} // namespace pathscope::detail
