#include "pathscope/grid/detail/text/cell_names.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"

namespace pathscope::detail {

CellNames::CellNames(const GridData& grid, Origin origin, Cell offset)
    : coordinates_(grid.coordinates(origin, offset)) {
    if (grid.graph() != nullptr) graph_ = *grid.graph();
}

std::string CellNames::ofUser(Cell user) const {
    if (!graph_) return concat(user);
    return graph_->contains(user) ? graph_->nodeAt(user).id : "an unknown node";
}

EdgeEnd CellNames::placeOf(Cell cell) const {
    return graph_ ? EdgeEnd(ofUser(cell)) : EdgeEnd(coordinates_.toUser(cell));
}

Result<Cell> CellNames::parse(std::string_view text) const {
    if (!graph_) {
        const auto user = parseCell(text);
        return user ? Result<Cell>(coordinates_.toGrid(*user)) : user.error();
    }
    for (const std::string_view id : {text, trim(text)})
        if (const auto cell = graph_->find(id)) return *cell;
    return Error{concat("no node of the graph has the id ", inQuotes(text),
                        "; the first node's is ", inQuotes(graph_->nodes().front().id))};
}

Result<Cell> CellNames::find(const EdgeEnd& place) const {
    return place.cell && !graph_ ? Result<Cell>(coordinates_.toGrid(*place.cell))
                                 : parse(textOf(place));
}

std::string textOf(const EdgeEnd& place) {
    return place.id.empty() && place.cell ? concat(*place.cell) : place.id;
}

} // namespace pathscope::detail
