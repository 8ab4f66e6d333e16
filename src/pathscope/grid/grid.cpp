#include "pathscope/grid/grid.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"

#include <algorithm>

namespace pathscope {

using detail::concat;
using detail::GridData;

namespace {

Result<void> checkCellCount(int width, int height, std::size_t count) {
    if (auto size = detail::checkGridSize(width, height); !size) return size;
    if (count != detail::cellCount(width, height))
        return Error{
            concat("a map of ", width, "x", height, " cannot be made of ", count, " cells")};
    return {};
}

} // namespace

Grid::Grid() : data_(std::make_shared<GridData>(1, 1, std::vector<Terrain>(1))) {}

Result<Grid> Grid::filled(int width, int height, Terrain terrain) {
    if (auto size = detail::checkGridSize(width, height); !size) return size.error();
    return fromTerrain(width, height, std::vector(detail::cellCount(width, height), terrain));
}

Result<Grid> Grid::fromTerrain(int width, int height, std::vector<Terrain> cells) {
    if (auto count = checkCellCount(width, height, cells.size()); !count) return count.error();
    return Grid(std::make_shared<GridData>(width, height, std::move(cells)));
}

Result<Grid> Grid::fromNumbers(int width, int height, std::span<const int> numbers) {
    if (auto count = checkCellCount(width, height, numbers.size()); !count) return count.error();
    std::vector<Terrain> cells;
    cells.reserve(numbers.size());
    for (const int number : numbers) {
        const auto terrain = Terrain::withCost(number);
        if (!terrain)
            return Error{concat("number ", cells.size(), " is ", number,
                                "; use 0 for a wall, or a cost up to 10000")};
        cells.push_back(*terrain);
    }
    return fromTerrain(width, height, std::move(cells));
}

Grid Grid::fromGraph(const Graph& graph) {
    const std::size_t count = graph.nodes().size();
    const auto width = static_cast<int>(std::min(count, Graph::kRowLength));
    const int height = Graph::cellOf(count - 1).y + 1;
    std::vector<Terrain> cells(count);
    cells.resize(detail::cellCount(width, height), Terrain::wall());
    return Grid(std::make_shared<GridData>(width, height, std::move(cells), graph));
}

const Graph* Grid::graph() const { return data_->graph(); }

Grid::Grid(const Grid& other) : data_(std::make_shared<GridData>(*other.data_)) {}

Grid& Grid::operator=(const Grid& other) {
    if (this != &other) *this = Grid(other);
    return *this;
}

Grid& Grid::operator=(Grid&& other) noexcept {
    if (this == &other) return *this;
    if (data_) data_->markReplaced();
    data_ = std::move(other.data_);
    return *this;
}

int Grid::width() const { return data_->width(); }
int Grid::height() const { return data_->height(); }
bool Grid::contains(Cell cell) const { return data_->contains(cell); }
Terrain Grid::at(Cell cell) const { return contains(cell) ? data_->at(cell) : Terrain::wall(); }
bool Grid::set(Cell cell, Terrain terrain) {
    return contains(cell) && graph() == nullptr && data_->set(cell, terrain);
}

bool operator==(const Grid& a, const Grid& b) {
    if (a.graph() != nullptr || b.graph() != nullptr)
        return a.graph() != nullptr && b.graph() != nullptr && *a.graph() == *b.graph();
    return a.width() == b.width() && std::ranges::equal(a.data().cells(), b.data().cells());
}

} // namespace pathscope
