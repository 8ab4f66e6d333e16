#pragma once

#include "pathscope/workbench/detail/scene/change_log.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

#include <deque>

namespace pathscope::detail {

/// Identifies a state of a scene, and of its map alone. Undo brings the earlier numbers back.
struct Revision {
    std::uint64_t scene = 0;
    std::uint64_t map = 0;

    friend bool operator==(Revision, Revision) = default;
};

/// Undo and redo for a scene. It keeps the cells that changed, not copies of the map.
class UndoHistory {
public:
    Revision revision() const { return revision_; }
    /// The revision of the map, and of the scene, at the last clear().
    std::uint64_t openedAt() const { return openedAt_; }
    bool canUndo() const { return !undo_.empty(); }
    bool canRedo() const { return !redo_.empty(); }

    void clear();
    /// Takes on the history of another scene, and returns this one's. No number is given twice.
    UndoHistory replaceWith(UndoHistory other);
    /// Call before every change. Until endGesture(), further changes join the same step.
    void begin(Scene& scene);
    void endGesture() { gestureIsOpen_ = false; }
    /// Call begin() before either of these.
    void setCell(Scene& scene, Cell cell, Terrain terrain);
    void replaceGrid(Scene& scene, Grid grid);
    /// Counts the change that has begun as an edit of the map, though no cell changes.
    void touchMap() { revision_.map = revision_.scene; }

    void undo(Scene& scene, ChangeLog& changes) { exchange(undo_, redo_, scene, changes); }
    void redo(Scene& scene, ChangeLog& changes) { exchange(redo_, undo_, scene, changes); }

private:
    struct CellValue {
        PackedCell cell;
        Terrain terrain;
    };
    /// What an undo or a redo puts back.
    struct Entry {
        /// The scene's grid is set only if `hasGrid`, and is then put back before the cells are.
        Scene scene;
        bool hasGrid = false;
        /// The cells' old values, which are put back in reverse order.
        std::vector<CellValue> cells;
        Revision revision;
    };

    void exchange(std::deque<Entry>& from, std::deque<Entry>& to, Scene& scene, ChangeLog& changes);
    void forgetOldest();

    std::deque<Entry> undo_;
    std::deque<Entry> redo_;
    Revision revision_;
    std::uint64_t lastNumber_ = 0;
    std::uint64_t openedAt_ = 0;
    bool gestureIsOpen_ = false;
};

} // namespace pathscope::detail
