#include "app/cli/session_levels.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

namespace pathscope::app {

namespace {

Query queryOnGrid(const SessionProfile& session, const SearchRow& row) {
    const Coordinates coordinates = session.namesFor(row).coordinates();
    return {coordinates.toGrid(row.query.start), coordinates.toGrid(row.query.goal)};
}

} // namespace

std::vector<SessionLevel> levelsOf(const SessionProfile& session, std::size_t every,
                                   std::size_t most) {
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
    if (levels.size() <= most) return levels;
    std::ranges::stable_sort(levels, std::greater{},
                             [](const SessionLevel& level) { return level.searches.size(); });
    levels.resize(most);
    return levels;
}

Document documentOf(const SessionProfile& session, const SessionLevel& level) {
    const SearchRow& first = session.rows[level.searches.front()];
    Document document;
    Scene& scene = document.scene;
    scene.grid = *session.maps.gridAt(first.map);
    scene.options = session.rules[first.rules];
    scene.offset = scene.options.offset;
    for (const std::uint32_t number : level.searches)
        scene.queries.push_back({queryOnGrid(session, session.rows[number])});
    scene.start = scene.queries.front().query.start;
    scene.goal = scene.queries.front().query.goal;
    document.hasStart = document.hasGoal = document.hasRules = true;
    return document;
}

} // namespace pathscope::app
