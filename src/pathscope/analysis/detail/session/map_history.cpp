#include "pathscope/analysis/detail/session/map_history.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <utility>

namespace pathscope::detail {

namespace {

/// A map's fingerprint is the exclusive or of these, so that an edit updates it at once.
std::uint64_t fingerprintOfCell(std::size_t index, Terrain terrain) {
    return terrain == Terrain{} ? 0
                                : mixHash(mixHash(1, index), std::uint64_t{terrain.digits()} * 16 +
                                                                 terrain.decimals());
}

/// Past this many edits, a whole map is smaller, and quicker to get back.
std::size_t mostEditsOn(const Grid& grid) { return 1000 + grid.data().size() / 4; }

} // namespace

void MapHistory::addBase(const std::shared_ptr<const Grid>& grid) {
    std::uint64_t fingerprint =
        mixHash(grid->data().size(), static_cast<std::uint64_t>(grid->width()));
    const std::span<const Terrain> cells = grid->data().cells();
    for (std::size_t index = 0; index < cells.size(); ++index)
        fingerprint ^= fingerprintOfCell(index, cells[index]);
    if (const Graph* graph = grid->graph()) {
        for (const GraphEdge& edge : graph->edges())
            fingerprint = mixHash(mixHash(fingerprint, std::uint64_t{edge.from} << 32U | edge.to),
                                  bitsOf(graph->costOf(edge)));
        for (const GraphNode& node : graph->nodes())
            fingerprint = mixHash(fingerprint, std::hash<std::string>()(node.id));
    }
    // A game that goes back and forth between a few levels keeps each once.
    const auto known =
        std::ranges::find(versions_.rbegin(),
                          versions_.rbegin() + std::min<std::ptrdiff_t>(std::ssize(versions_), 64),
                          fingerprint, &Version::fingerprint);
    const bool isKnown =
        known - versions_.rbegin() < std::min<std::ptrdiff_t>(std::ssize(versions_), 64) &&
        known->endEdit == bases_[known->base].firstEdit;
    bases_.push_back({isKnown ? bases_[known->base].grid : grid, edits_.size()});
    versions_.push_back({bases_.size() - 1, edits_.size(), fingerprint});
}

void MapHistory::addEdits(const std::shared_ptr<const Grid>& grid,
                          std::vector<std::size_t> indices) {
    std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());

    const std::span<const Terrain> before = last_->data().cells();
    const std::span<const Terrain> after = grid->data().cells();
    Version version = versions_.back();
    for (const std::size_t index : indices) {
        if (before[index] == after[index]) continue;
        edits_.push_back({grid->data().cellAt(index), after[index]});
        version.fingerprint ^=
            fingerprintOfCell(index, before[index]) ^ fingerprintOfCell(index, after[index]);
    }
    if (edits_.size() == version.endEdit) return;
    if (edits_.size() - bases_[version.base].firstEdit > mostEditsOn(*grid)) {
        edits_.resize(version.endEdit);
        return addBase(grid);
    }
    for (; version.endEdit < edits_.size(); ++version.endEdit)
        editsOfCell_[grid->data().indexOf(edits_[version.endEdit].cell)].push_back(version.endEdit);
    versions_.push_back(version);
}

void MapHistory::addWholeMap(const std::shared_ptr<const Grid>& grid) {
    const bool isComparable = last_ && last_->graph() == nullptr && grid->graph() == nullptr &&
                              last_->width() == grid->width() && last_->height() == grid->height();
    if (!isComparable) {
        ++replacements_;
        return addBase(grid);
    }
    // A game may write its whole map again for a door or a building.
    constexpr std::size_t kLargestEdit = 32;
    const std::span<const Terrain> before = last_->data().cells();
    const std::span<const Terrain> after = grid->data().cells();
    std::vector<std::size_t> changed;
    for (std::size_t index = 0; index < after.size(); ++index) {
        if (before[index] == after[index]) continue;
        changed.push_back(index);
        if (changed.size() == kLargestEdit + 1) ++replacements_;
        if (changed.size() > mostEditsOn(*grid)) return addBase(grid);
    }
    addEdits(grid, std::move(changed));
}

MapVersion MapHistory::add(const std::shared_ptr<const Grid>& base, const MapMoment& edits,
                           const std::shared_ptr<const Grid>& grid) {
    if (base != lastBase_) {
        addWholeMap(base);
        last_ = lastBase_ = base;
        lastEdits_ = {};
    }
    if (edits.edits != lastEdits_.edits) {
        const MapJournal& journal = edits.journal ? *edits.journal : *lastEdits_.journal;
        std::vector<std::size_t> changed;
        for (const MapEdit& edit : journal.editsBetween(lastEdits_.edits, edits.edits))
            changed.push_back(grid->data().indexOf(journal.toGrid(edit.cell)));
        addEdits(grid, std::move(changed));
        last_ = grid;
        lastEdits_ = edits;
    }
    return static_cast<MapVersion>(versions_.size() - 1);
}

Terrain MapHistory::terrainAt(MapVersion version, Cell cell) const {
    const Base& base = bases_[versions_[version].base];
    if (const auto edited = editsOfCell_.find(base.grid->data().indexOf(cell));
        edited != editsOfCell_.end()) {
        const auto later = std::ranges::lower_bound(edited->second, versions_[version].endEdit);
        if (later != edited->second.begin() && *(later - 1) >= base.firstEdit)
            return edits_[*(later - 1)].terrain;
    }
    return base.grid->at(cell);
}

bool MapHistory::isWall(MapVersion version, Cell cell) const {
    return baseOf(version).contains(cell) && terrainAt(version, cell).isWall();
}

std::optional<std::vector<MapEdit>> MapHistory::editsBetween(MapVersion from, MapVersion to) const {
    if (versions_[from].base != versions_[to].base) return std::nullopt;
    const auto [first, end] = std::minmax(versions_[from].endEdit, versions_[to].endEdit);
    std::vector<MapEdit> edits;
    for (std::size_t edit = first; edit < end; ++edit)
        edits.push_back({edits_[edit].cell, terrainAt(to, edits_[edit].cell)});
    return edits;
}

bool MapHistory::isEverEdited(MapVersion version, Cell cell) const {
    const Grid& grid = baseOf(version);
    return grid.contains(cell) && editsOfCell_.contains(grid.data().indexOf(cell));
}

Grid MapHistory::gridAt(MapVersion version) const {
    const Base& base = bases_[versions_[version].base];
    Grid grid = *base.grid;
    for (std::size_t edit = base.firstEdit; edit < versions_[version].endEdit; ++edit)
        grid.set(edits_[edit].cell, edits_[edit].terrain);
    return grid;
}

} // namespace pathscope::detail
