#pragma once

#include "pathscope/overlay/detail/session/session_panels.hpp"
#include <memory>
#include <optional>

namespace pathscope::detail {

/// Moves the camera of the replay's map: by the mouse, to where the session happens while it is
/// fitted, and to the unit that the replay goes to.
class ReplayCamera {
public:
    /// Call once a frame, right after the map's item.
    void move(Ui& ui, const Replay& replay, const std::shared_ptr<const MapView>& map,
              std::uint32_t level, Box pane);

private:
    /// The number of the search that was framed before its shortest route was known.
    std::optional<std::uint64_t> awaited_;
};

} // namespace pathscope::detail
