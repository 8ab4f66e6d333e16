#include "pathscope/grid/detail/worlds/world.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include <algorithm>

namespace pathscope::detail {

World::World(const GridData& grid, Origin origin, Cell offset, HexLayout hex)
    : bounds_(grid.bounds()), coordinates_(grid.coordinates(origin, offset)), hex_(hex) {
    if (grid.graph() != nullptr) graph_ = *grid.graph();
}

bool World::contains(Cell cell) const {
    return graph_ ? graph_->contains(cell) : bounds_.contains(cell);
}

std::size_t World::placeCount() const {
    return graph_ ? graph_->nodes().size() : cellCount(bounds_.width(), bounds_.height());
}

bool World::areNeighbors(Cell from, Cell to) const {
    if (!graph_) return directionOf(to - from).has_value();
    return contains(from) && std::ranges::count(graph_->data().edgesFrom(Graph::indexOf(from)),
                                                Graph::indexOf(to), &GraphEdge::to) > 0;
}

GraphPoint World::positionOf(Cell cell) const {
    if (graph_) return graph_->nodeAt(cell).at;
    const Cell user = coordinates_.toUser(cell);
    return {static_cast<double>(user.x), static_cast<double>(user.y), 0};
}

bool World::hasLayoutOf(const World& other) const {
    if (graph_ && other.graph_)
        return &graph_->data() == &other.graph_->data() && graph_->up() == other.graph_->up();
    return hasGrid() == other.hasGrid() && bounds_.end == other.bounds_.end && hex_ == other.hex_ &&
           coordinates_.origin == other.coordinates_.origin &&
           coordinates_.offset == other.coordinates_.offset;
}

std::string World::ofUser(Cell user) const {
    if (!graph_) return concat(user);
    return graph_->contains(user) ? graph_->nodeAt(user).id : "an unknown node";
}

EdgeEnd World::placeOf(Cell cell) const {
    return graph_ ? EdgeEnd(ofUser(cell)) : EdgeEnd(coordinates_.toUser(cell));
}

Result<Cell> World::parse(std::string_view text) const {
    if (!graph_) {
        const auto user = parseCell(text);
        return user ? Result<Cell>(coordinates_.toGrid(*user)) : user.error();
    }
    for (const std::string_view id : {text, trim(text)})
        if (const auto cell = graph_->find(id)) return *cell;
    return Error{concat("no node of the graph has the id ", inQuotes(text),
                        "; the first node's is ", inQuotes(graph_->nodes().front().id))};
}

Result<Cell> World::find(const EdgeEnd& place) const {
    return place.cell && !graph_ ? Result<Cell>(coordinates_.toGrid(*place.cell))
                                 : parse(textOf(place));
}

std::string textOf(const EdgeEnd& place) {
    return place.id.empty() && place.cell ? concat(*place.cell) : place.id;
}

} // namespace pathscope::detail
