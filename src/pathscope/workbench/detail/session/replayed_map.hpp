#pragma once

#include "pathscope/analysis/detail/session/map_history.hpp"
#include "pathscope/workbench/detail/scene/change_log.hpp"
#include <memory>

namespace pathscope::detail {

/// A session's map as it was at one time. Moving to another time makes or takes back only the edits
/// between the two.
class ReplayedMap {
public:
    /// `maps` may be a later state of the last history, or another.
    void moveTo(std::shared_ptr<const MapHistory> maps, MapVersion version);

    const Grid& grid() const { return grid_; }
    const ChangeLog& changes() const { return changes_; }

private:
    std::shared_ptr<const MapHistory> maps_;
    MapVersion version_ = 0;
    Grid grid_;
    ChangeLog changes_;
};

} // namespace pathscope::detail
