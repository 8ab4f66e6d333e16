#include "pathscope/trace/detail/map_journal.hpp"

#include "pathscope/grid/detail/grid_data.hpp"

#include <utility>

namespace pathscope::detail {

MapJournal::MapJournal(std::shared_ptr<const Grid> base, const SearchOptions& numbering)
    : base_(std::move(base)),
      coordinates_(base_->data().coordinates(numbering.origin, numbering.offset)) {}

bool MapJournal::add(MapEdit edit) {
    const Cell cell = coordinates_.toGrid(edit.cell);
    if (!base_->contains(cell) || base_->graph() != nullptr) return false;
    Terrain& now = edited_.try_emplace(base_->data().indexOf(cell), base_->at(cell)).first->second;
    if (now == edit.terrain) return false;
    const std::scoped_lock lock(mutex_);
    changes_.push_back({edit, std::exchange(now, edit.terrain)});
    return true;
}

bool MapJournal::isLong() const { return changes_.size() > 65'536 + base_->data().size(); }

std::vector<MapEdit> MapJournal::editsBetween(std::size_t from, std::size_t to) const {
    std::vector<MapEdit> edits;
    if (from == to) return edits;
    edits.reserve(from < to ? to - from : from - to);
    const std::scoped_lock lock(mutex_);
    for (std::size_t i = from; i < to; ++i) edits.push_back(changes_[i].edit);
    for (std::size_t i = from; i > to; --i)
        edits.push_back({changes_[i - 1].edit.cell, changes_[i - 1].before});
    return edits;
}

void MapJournal::move(Grid& grid, std::size_t from, std::size_t to) const {
    for (const MapEdit& edit : editsBetween(from, to)) grid.set(toGrid(edit.cell), edit.terrain);
}

} // namespace pathscope::detail
