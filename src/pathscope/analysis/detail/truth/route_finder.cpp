#include "pathscope/analysis/detail/truth/route_finder.hpp"

#include "pathscope/analysis/detail/verdict/profile.hpp"
#include "pathscope/search/detail/expanders/jump_table.hpp"
#include "pathscope/search/detail/heuristics/safe_heuristic.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

namespace pathscope::detail {

namespace {

std::shared_ptr<const Prepared> preparedForShortest(const Grid& grid, const SearchOptions& rules) {
    auto map = prepare(grid, shortestPathOptions(rules, grid.data()));
    return map ? *std::move(map) : nullptr;
}

KeepGoing untilCanceled(const Progress& progress) {
    return [&progress](std::uint64_t /*done*/) { return !progress.isCanceled(); };
}

/// Returns nothing where jump point search cannot run.
std::optional<SearchOptions> jumpOptionsFor(const Prepared& plain) {
    SearchOptions options = plain.options;
    options.algorithm = Algorithm::JumpPoints;
    if (!checkAlgorithm(options, *plain.grid, plain.terrain)) return std::nullopt;
    return options;
}

} // namespace

SearchResult findShortestRoute(const Grid& grid, const SearchOptions& rules, Query query,
                               const Progress& progress) {
    const auto map = preparedForShortest(grid, rules);
    Search search;
    return map ? solveQuery(search, PreparedMap(map), query, progress) : SearchResult{};
}

MapState MapState::of(const RecordedSearch& search) {
    const MapMoment& moment =
        search.pendingEdits.edits > 0 ? search.pendingEdits : search.appliedEdits;
    return moment.edits > 0 ? MapState{moment.journal->base(), moment} : MapState{search.grid, {}};
}

std::vector<MapEdit> MapState::editsTo(const MapState& other) const {
    std::vector<MapEdit> edits;
    const auto add = [&](const MapJournal* journal, std::size_t from, std::size_t to) {
        if (from == to) return;
        for (const MapEdit& edit : journal->editsBetween(from, to))
            edits.push_back({journal->toGrid(edit.cell), edit.terrain});
    };
    // Two journals have only their base in common.
    const std::size_t common = moment.journal == other.moment.journal ? moment.edits : 0;
    add(moment.journal.get(), moment.edits, common);
    add(other.moment.journal.get(), common, other.moment.edits);
    return edits;
}

bool RouteFinder::hasBaseOf(const MapState& map) const { return base_.lock() == map.base; }

/// The map has the size of the copy.
std::vector<CellChange> RouteFinder::differencesFrom(const MapState& map) const {
    const GridData& own = grid_.data();
    const bool hasBase = hasBaseOf(map);
    std::map<std::size_t, Terrain> wanted;
    for (const MapEdit& edit : MapState{map.base, hasBase ? moment_ : MapMoment{}}.editsTo(map))
        wanted.insert_or_assign(own.indexOf(edit.cell), edit.terrain);
    const std::span<const Terrain> before = own.cells();
    const std::span<const Terrain> base = map.base->data().cells();
    for (std::size_t index = 0; !hasBase && index < base.size(); ++index)
        if (before[index] != base[index]) wanted.try_emplace(index, base[index]);

    std::vector<CellChange> changes;
    for (const auto& [index, after] : wanted)
        if (before[index] != after) changes.push_back({own.cellAt(index), before[index], after});
    return changes;
}

std::optional<std::vector<CellChange>> RouteFinder::changesTo(const MapState& map) const {
    if (map.base->width() != grid_.width() || map.base->height() != grid_.height())
        return std::nullopt;
    const std::span<const Terrain> own = grid_.data().cells();
    const std::size_t most = 8 + own.size() / 16;
    if (!hasBaseOf(map) &&
        std::transform_reduce(own.begin(), own.end(), map.base->data().cells().begin(),
                              std::size_t{0}, std::plus(), [](Terrain a, Terrain b) {
                                  return std::size_t{a != b ? 1U : 0U};
                              }) > most + map.moment.edits)
        return std::nullopt;
    std::vector<CellChange> changes = differencesFrom(map);
    return changes.size() <= most ? std::optional(std::move(changes)) : std::nullopt;
}

void RouteFinder::moveTo(const MapState& map) {
    auto changes = hasBaseOf(map) ? std::optional(differencesFrom(map)) : changesTo(map);
    if (!changes) {
        grid_ = *map.base;
        base_ = map.base;
        moment_ = {};
        cheapest_.reset();
        tables_.clear();
        changes = differencesFrom(map);
    }
    for (const CellChange& change : *changes) set(change.cell, change.after);
    base_ = map.base;
    moment_ = map.moment;
}

void RouteFinder::set(Cell cell, Terrain terrain) {
    if (!grid_.set(cell, terrain)) return;
    lowerCheapest(cell, terrain);
    for (Tables& tables : tables_) {
        tables.plain = tables.fastest = nullptr;
        if (tables.jumps) tables.edited.push_back(cell);
        if (tables.edited.size() <= JumpTable::mostEditsToMend(grid_.data())) continue;
        tables.jumps = nullptr;
        tables.edited.clear();
    }
}

void RouteFinder::lowerCheapest(Cell cell, Terrain terrain) {
    if (!cheapest_ || terrain.isWall() ||
        (cheapest_->isFree(cell) && terrain.cost() >= cheapest_->at(cell).cost()))
        return;
    cheapest_->set(cell, terrain);
    for (Tables& tables : tables_) {
        if (!std::exchange(tables.method.landmarks, nullptr)) continue;
        tables.fastest = nullptr;
        tables.methodOfFastest = {};
        tables.expansionsWrittenOff = tables.expansions;
        ++tables.spoiledLandmarks;
    }
}

void RouteFinder::lowerCheapest(std::span<const RouteQuery> coming) {
    for (std::size_t index = 1; cheapest_ && index < coming.size(); ++index)
        for (const MapEdit& edit : coming[index - 1].map.editsTo(coming[index].map))
            lowerCheapest(edit.cell, edit.terrain);
}

RouteFinder::Tables& RouteFinder::tablesFor(const SearchOptions& rules) {
    constexpr std::size_t kMostKept = 6;
    for (Tables& tables : tables_)
        if (isSameWorld(tables.rules, rules)) return tables;
    if (tables_.size() == kMostKept)
        tables_.erase(std::ranges::min_element(tables_, {}, &Tables::expansions));
    return tables_.emplace_back(Tables{worldOf(rules)});
}

void RouteFinder::dropTablesBut(const SearchOptions& rules) {
    std::erase_if(tables_, [&](const Tables& tables) { return !isSameWorld(tables.rules, rules); });
}

std::shared_ptr<const Prepared> RouteFinder::mapUnder(const SearchOptions& rules) {
    Tables& tables = tablesFor(rules);
    if (!tables.plain) tables.plain = preparedForShortest(grid_, tables.rules);
    return tables.plain;
}

bool RouteFinder::areJumpsWorthIt(const Tables& tables, std::span<const RouteQuery> coming,
                                  std::size_t count) const {
    // These are as measured on city maps, in expansions of plain A*.
    const std::uint64_t toBuild = 5 * std::uint64_t{grid_.data().size()};
    const std::uint64_t toMend = 8 * static_cast<std::uint64_t>(grid_.width() + grid_.height());
    std::uint64_t upkeep = 0;
    for (std::size_t index = 1; index < count; ++index) {
        const auto [fewer, more] =
            std::minmax(coming[index - 1].map.moment.edits, coming[index].map.moment.edits);
        upkeep += std::min(toBuild, toMend * (more - fewer));
    }
    return tables.expansions + tables.expansionsOf(coming.size()) >= toBuild &&
           tables.expansionsOf(count) >= upkeep;
}

std::shared_ptr<const Prepared> RouteFinder::landmarksIfWorthIt(const Tables& tables,
                                                                std::span<const RouteQuery> coming,
                                                                const Progress& progress) {
    constexpr std::size_t kMostCells = std::size_t{1} << 21U;
    const std::size_t cells = grid_.data().size();
    if (cells > kMostCells || !tables.rules.edges.empty()) return nullptr;
    SearchOptions options = tables.plain->options;
    options.heuristic = Heuristic::Landmarks;
    options.landmarks = 8;
    options.weight = 1;
    const std::uint64_t past =
        (tables.expansions - tables.expansionsWrittenOff) / (1 + 4 * tables.spoiledLandmarks);
    if (past + tables.expansionsOf(coming.size()) / 2 <
            cells * passesToPrepare(options, tables.plain->terrain) ||
        !memory_.besideTables(grid_, options))
        return nullptr;
    if (!cheapest_) cheapest_ = grid_;
    lowerCheapest(coming);
    const auto made = prepare(*cheapest_, options, {.keepGoing = untilCanceled(progress)});
    return made ? *made : nullptr;
}

RouteFinder::Method RouteFinder::chooseMethod(const SearchOptions& rules,
                                              std::span<const RouteQuery> coming, std::size_t count,
                                              const Progress& progress) {
    lowerCheapest(coming.first(count));
    if (!mapUnder(rules) || rules.agentSize > 1) return {};
    Tables& tables = tablesFor(rules);
    Method& method = tables.method;
    const bool canJump = jumpOptionsFor(*tables.plain).has_value();
    method.usesJumps = canJump && areJumpsWorthIt(tables, coming, count);
    if (!canJump && !method.landmarks)
        method.landmarks = landmarksIfWorthIt(tables, coming, progress);
    return method;
}

std::shared_ptr<const Prepared> RouteFinder::withJumps(Tables& tables, const Progress& progress) {
    const auto options = jumpOptionsFor(*tables.plain);
    if (!options) return nullptr;
    if (!tables.jumps) tables.jumps = JumpTable::make(*tables.plain, untilCanceled(progress));
    if (!tables.jumps) return nullptr;
    tables.jumps->update(*tables.plain, std::exchange(tables.edited, {}));
    const auto map = prepare(grid_, *options, {.jumps = tables.jumps});
    return map ? *map : nullptr;
}

std::shared_ptr<const Prepared> RouteFinder::withLandmarks(const Prepared& cheapest) const {
    const auto map = prepare(grid_, cheapest.options, {.landmarks = cheapest.landmarks});
    return map && (*map)->scale == cheapest.scale ? *map : nullptr;
}

SearchResult RouteFinder::findBy(const Method& method, const SearchOptions& rules, Query query,
                                 const Progress& progress) {
    if (!mapUnder(rules)) return {};
    Tables& tables = tablesFor(rules);
    if (!tables.fastest || tables.methodOfFastest != method) {
        tables.methodOfFastest = method;
        tables.fastest = method.usesJumps ? withJumps(tables, progress) : nullptr;
        if (!tables.fastest && method.landmarks) tables.fastest = withLandmarks(*method.landmarks);
    }
    return solveQuery(search_, PreparedMap(tables.fastest ? tables.fastest : tables.plain), query,
                      progress);
}

void RouteFinder::countWork(const Method& method, const SearchOptions& rules,
                            const SearchResult& result) {
    if (method != Method{}) return;
    Tables& tables = tablesFor(rules);
    ++tables.queries;
    tables.expansions += result.expanded;
}

SearchResult RouteFinder::find(const SearchOptions& rules, Query query, const Progress& progress) {
    const Method method = chooseMethod(rules, {}, 0, progress);
    SearchResult result = findBy(method, rules, query, progress);
    countWork(method, rules, result);
    return result;
}

} // namespace pathscope::detail
