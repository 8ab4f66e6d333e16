#include "pathscope/analysis/detail/session/map_history.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include <algorithm>
#include <bit>
#include <functional>
#include <string>

namespace pathscope::detail {

namespace {

/// A map's fingerprint is the exclusive or of these, so that an edit updates it at once.
std::uint64_t fingerprintOfCell(std::size_t index, Terrain terrain) {
    return terrain == Terrain{} ? 0
                                : mixHash(mixHash(1, index), std::uint64_t{terrain.digits()} * 16 +
                                                                 terrain.decimals());
}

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
                                  std::bit_cast<std::uint64_t>(graph->costOf(edge)));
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

void MapHistory::addEdits(const std::shared_ptr<const Grid>& grid) {
    const std::span<const Terrain> before = last_->data().cells();
    const std::span<const Terrain> after = grid->data().cells();
    Version version = versions_.back();
    for (std::size_t index = 0; index < after.size(); ++index) {
        if (before[index] == after[index]) continue;
        edits_.push_back({grid->data().cellAt(index), after[index]});
        version.fingerprint ^=
            fingerprintOfCell(index, before[index]) ^ fingerprintOfCell(index, after[index]);
    }
    if (edits_.size() == version.endEdit) return;
    // Past this many edits, a whole map is smaller, and quicker to get back.
    if (edits_.size() - bases_[version.base].firstEdit > 1000 + after.size() / 4) {
        edits_.resize(version.endEdit);
        return addBase(grid);
    }
    version.endEdit = edits_.size();
    versions_.push_back(version);
}

MapVersion MapHistory::add(const std::shared_ptr<const Grid>& grid) {
    if (grid != last_) {
        const bool isEdited = last_ && last_->graph() == nullptr && grid->graph() == nullptr &&
                              last_->width() == grid->width() && last_->height() == grid->height();
        if (isEdited)
            addEdits(grid);
        else
            addBase(grid);
        last_ = grid;
    }
    return static_cast<MapVersion>(versions_.size() - 1);
}

std::shared_ptr<const Grid> MapHistory::gridAt(MapVersion version) const {
    const Base& base = bases_[versions_[version].base];
    if (versions_[version].endEdit == base.firstEdit) return base.grid;
    auto grid = std::make_shared<Grid>(*base.grid);
    for (std::size_t edit = base.firstEdit; edit < versions_[version].endEdit; ++edit)
        grid->set(edits_[edit].cell, edits_[edit].terrain);
    return grid;
}

} // namespace pathscope::detail
