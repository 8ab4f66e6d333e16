#pragma once

#include "pathscope/grid/detail/navmesh/flat_point.hpp"
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace pathscope::detail {

/// The path of every search, as the corners of a line. Copies share all but the newest.
class RouteList {
public:
    /// Takes the route of the next search, which is empty if it gave no path.
    void add(std::span<const FlatPoint> line);
    std::vector<FlatPoint> operator[](std::size_t search) const;

private:
    struct Block {
        /// Where each route's numbers end.
        std::vector<std::uint32_t> ends;
        /// The x and y of each corner.
        std::vector<float> numbers;
    };

    std::vector<std::shared_ptr<const Block>> full_;
    Block open_;
};

} // namespace pathscope::detail
