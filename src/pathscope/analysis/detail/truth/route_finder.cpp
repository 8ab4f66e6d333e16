#include "pathscope/analysis/detail/truth/route_finder.hpp"

#include "pathscope/analysis/detail/verdict/profile.hpp"
#include "pathscope/search/detail/expanders/jump_table.hpp"
#include "pathscope/search/detail/heuristics/safe_heuristic.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/trace/detail/map_journal.hpp"
#include <algorithm>
#include <set>

namespace pathscope::detail {

std::optional<std::vector<CellChange>> RouteFinder::changesTo(const RecordedSearch& search) const {
    const GridData& other = search.grid->data();
    std::vector<CellChange> changes;
    if (followed_.lock().get() == &other && followedRevision_ == other.revision()) return changes;
    if (other.width() != grid_.width() || other.height() != grid_.height()) return std::nullopt;

    const std::size_t most = 8 + other.size() / 16;
    const std::span<const Terrain> before = grid_.data().cells();
    const std::span<const Terrain> after = other.cells();
    const auto compare = [&](std::size_t index) {
        if (before[index] != after[index] && changes.size() <= most)
            changes.push_back({other.cellAt(index), before[index], after[index]});
    };
    if (const MapMoment& moment = search.appliedEdits;
        moment.journal && moment.journal == followedEdits_.journal) {
        std::set<std::size_t> edited;
        for (const MapEdit& edit : moment.journal->editsBetween(followedEdits_.edits, moment.edits))
            edited.insert(other.indexOf(moment.journal->toGrid(edit.cell)));
        std::ranges::for_each(edited, compare);
    } else {
        for (std::size_t index = 0; index < after.size(); ++index) compare(index);
    }
    return changes.size() <= most ? std::optional(std::move(changes)) : std::nullopt;
}

void RouteFinder::moveTo(const RecordedSearch& search,
                         const std::optional<std::vector<CellChange>>& changes) {
    if (changes) {
        for (const CellChange& change : *changes) set(change.cell, change.after);
    } else {
        grid_ = *search.grid;
        cheapest_.reset();
        tables_.clear();
    }
    followed_ = search.grid->share();
    followedRevision_ = search.grid->data().revision();
    followedEdits_ = search.appliedEdits;
}

void RouteFinder::set(Cell cell, Terrain terrain) {
    if (!grid_.set(cell, terrain)) return;
    const bool isCheaperThanEver =
        cheapest_ && !terrain.isWall() &&
        (!cheapest_->isFree(cell) || terrain.cost() < cheapest_->at(cell).cost());
    if (isCheaperThanEver) cheapest_->set(cell, terrain);
    for (Tables& tables : tables_) {
        tables.plain = tables.fastest = nullptr;
        if (tables.jumps) tables.edited.push_back(cell);
        // Mending around so many edits would take longer than a new table.
        const bool dropsJumps = tables.edited.size() > 64 + grid_.data().size() / 256;
        if (dropsJumps || (isCheaperThanEver && tables.landmarks)) tables = {tables.rules};
    }
}

RouteFinder::Tables& RouteFinder::tablesFor(const SearchOptions& rules) {
    constexpr std::size_t kMostKept = 6;
    for (Tables& tables : tables_)
        if (isSameWorld(tables.rules, rules)) return tables;
    if (tables_.size() == kMostKept)
        tables_.erase(std::ranges::min_element(tables_, {}, &Tables::expansions));
    return tables_.emplace_back(Tables{worldOf(rules)});
}

std::shared_ptr<const Prepared> RouteFinder::mapUnder(const SearchOptions& rules) {
    Tables& tables = tablesFor(rules);
    if (!tables.plain)
        if (auto map = prepare(grid_, shortestPathOptions(tables.rules, grid_.data())))
            tables.plain = *std::move(map);
    return tables.plain;
}

std::shared_ptr<const Prepared> RouteFinder::withJumps(Tables& tables, const KeepGoing& keepGoing) {
    SearchOptions options = tables.plain->options;
    options.algorithm = Algorithm::JumpPoints;
    if (checkAlgorithm(options, grid_.data(), tables.plain->terrain)) {
        if (!tables.jumps) tables.jumps = JumpTable::make(*tables.plain, keepGoing);
        if (!tables.jumps) return nullptr;
        tables.jumps->update(*tables.plain, std::exchange(tables.edited, {}));
        if (auto map = prepare(grid_, options, {.jumps = tables.jumps})) return *std::move(map);
    }
    return nullptr;
}

std::shared_ptr<const Prepared> RouteFinder::withLandmarks(Tables& tables,
                                                           const KeepGoing& keepGoing) {
    constexpr std::size_t kMostCells = std::size_t{1} << 21U;
    SearchOptions options = tables.plain->options;
    options.heuristic = Heuristic::Landmarks;
    options.landmarks = 8;
    options.weight = 1;
    const std::size_t cells = grid_.data().size();
    if (cells > kMostCells || !tables.plain->isPlain ||
        tables.expansions < cells * passesToPrepare(options, tables.plain->terrain))
        return nullptr;
    if (!tables.landmarks) {
        if (!cheapest_) cheapest_ = grid_;
        const auto made = prepare(*cheapest_, options, {.keepGoing = keepGoing});
        if (!made) return nullptr;
        tables.landmarks = *made;
    }
    const auto map = prepare(grid_, options, {.landmarks = tables.landmarks->landmarks});
    return map && (*map)->scale == tables.landmarks->scale ? *map : nullptr;
}

SearchResult RouteFinder::find(const SearchOptions& rules, Query query, const Progress& progress) {
    if (!mapUnder(rules)) return {};
    Tables& tables = tablesFor(rules);
    if (!tables.fastest && rules.agentSize == 1 && 2 * tables.expansions >= grid_.data().size()) {
        const KeepGoing keepGoing = [&](std::uint64_t /*done*/) { return !progress.isCanceled(); };
        tables.fastest = withJumps(tables, keepGoing);
        if (!tables.fastest) tables.fastest = withLandmarks(tables, keepGoing);
    }
    SearchResult result = solveQuery(
        search_, PreparedMap(tables.fastest ? tables.fastest : tables.plain), query, progress);
    tables.expansions += result.expanded;
    return result;
}

} // namespace pathscope::detail
