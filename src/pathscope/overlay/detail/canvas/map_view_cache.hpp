#pragma once

#include "pathscope/overlay/detail/canvas/map_view.hpp"

#include <memory>
#include <vector>

namespace pathscope::detail {

/// Chooses the kind of view that a map needs.
std::shared_ptr<const MapView> makeMapView(const MapSource& source);

/// Keeps the latest views, since one may be slow to build. Panes that show the same map share one.
class MapViewCache {
public:
    std::shared_ptr<const MapView> viewOf(const MapSource& source);

private:
    /// Oldest first.
    std::vector<std::shared_ptr<const MapView>> views_;
};

} // namespace pathscope::detail
