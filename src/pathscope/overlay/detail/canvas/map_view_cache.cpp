#include "pathscope/overlay/detail/canvas/map_view_cache.hpp"

#include "pathscope/overlay/detail/canvas/cell_renderer.hpp"
#include "pathscope/overlay/detail/canvas/graph_view.hpp"
#include "pathscope/overlay/detail/canvas/hex_view.hpp"
#include "pathscope/overlay/detail/canvas/square_view.hpp"
#include "pathscope/search/options.hpp"

namespace pathscope::detail {

std::shared_ptr<const MapView> makeMapView(const MapSource& source) {
    if (source.grid.graph() != nullptr) return std::make_shared<GraphView>(source);
    if (source.options.movement.hex != HexLayout::None) return std::make_shared<HexView>(source);
    return std::make_shared<SquareView>(source);
}

std::shared_ptr<const MapView> MapViewCache::viewOf(const MapSource& source) {
    for (const auto& view : views_)
        if (view->matches(source)) return view;
    if (views_.size() == kMaxPanes) views_.erase(views_.begin());
    return views_.emplace_back(makeMapView(source));
}

} // namespace pathscope::detail
