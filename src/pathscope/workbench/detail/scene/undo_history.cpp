#include "pathscope/workbench/detail/scene/undo_history.hpp"

#include <utility>

namespace pathscope::detail {

void UndoHistory::clear() {
    undo_.clear();
    redo_.clear();
    gestureIsOpen_ = false;
    openedAt_ = ++lastNumber_;
    revision_ = {lastNumber_, lastNumber_};
}

UndoHistory UndoHistory::replaceWith(UndoHistory other) {
    other.lastNumber_ = lastNumber_;
    other.gestureIsOpen_ = false;
    return std::exchange(*this, std::move(other));
}

void UndoHistory::forgetOldest() {
    constexpr std::size_t kMostSteps = 1000;
    constexpr std::size_t kMostBytes = std::size_t{512} << 20U;
    std::size_t bytes = 0;
    std::size_t kept = 0;
    for (auto entry = undo_.rbegin();
         entry != undo_.rend() && kept < kMostSteps && bytes < kMostBytes; ++entry, ++kept)
        bytes += entry->cells.size() * sizeof(CellValue) +
                 entry->scene.grid.data().size() * (sizeof(Terrain) + 1) +
                 entry->scene.queries.size() * sizeof(ListedQuery);
    while (undo_.size() > kept) undo_.pop_front();
}

void UndoHistory::begin(Scene& scene) {
    if (!std::exchange(gestureIsOpen_, true)) {
        forgetOldest();
        undo_.push_back({{scene, Grid()}, false, {}, revision_});
    }
    redo_.clear();
    revision_.scene = ++lastNumber_;
}

void UndoHistory::setCell(Scene& scene, Cell cell, Terrain terrain) {
    const Terrain old = scene.grid.at(cell);
    if (scene.grid.set(cell, terrain) && !undo_.back().hasGrid)
        undo_.back().cells.push_back({pack(cell), old});
    revision_.map = revision_.scene;
}

void UndoHistory::replaceGrid(Scene& scene, Grid grid) {
    if (!std::exchange(undo_.back().hasGrid, true)) undo_.back().scene.grid = std::move(scene.grid);
    scene.grid = std::move(grid);
    revision_.map = revision_.scene;
}

void UndoHistory::exchange(std::deque<Entry>& from, std::deque<Entry>& to, Scene& scene,
                           ChangeLog& changes) {
    if (from.empty()) return;
    Entry entry = std::move(from.back());
    from.pop_back();
    std::swap(entry.revision, revision_);
    if (!entry.hasGrid) std::swap(entry.scene.grid, scene.grid);
    std::swap(entry.scene, scene);

    std::ranges::reverse(entry.cells);
    for (CellValue& value : entry.cells) {
        const Cell cell = unpack(value.cell);
        scene.grid.set(cell, std::exchange(value.terrain, scene.grid.at(cell)));
        changes.add(CellRect::around(cell));
    }
    if (entry.hasGrid) {
        entry.cells.clear();
        changes.addEverything();
    }
    to.push_back(std::move(entry));
    gestureIsOpen_ = false;
}

} // namespace pathscope::detail
