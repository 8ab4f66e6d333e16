#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/grid/detail/neighbors.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"

namespace pathscope::app {

/// Every cell of a path whose legs are straight or diagonal. It is empty for any other.
Path everyCellOf(const Path& corners);
/// The directions of a path's straight and diagonal legs.
DirectionSet directionsOf(const Path& path);

/// It is empty if there is no route.
Path shortestPathFor(const RecordedSearch& search);

} // namespace pathscope::app
