#include "pathscope/search/detail/heuristics/landmarks.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/spaces/square_space.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"

#include "pathscope/search/detail/spaces/space_regions.hpp"
#include <chrono>

namespace pathscope::detail {

namespace {

/// Two columns are needed where the way back can cost more or less than the way there.
std::size_t columnsFor(const SearchOptions& options, const GridData& grid,
                       const TerrainSummary& terrain) {
    const bool isSymmetric =
        terrain.isUniform() && options.edges.empty() && grid.graph() == nullptr;
    return Landmarks::countFor(options) * (isSymmetric ? 1 : 2);
}

std::vector<Cell> pinnedCells(const Prepared& map) {
    std::vector<Cell> cells = map.options.landmarkCells;
    for (Cell& cell : cells) cell = map.coordinates().toGrid(cell);
    return cells;
}

} // namespace

std::uint64_t Landmarks::bytesFor(const SearchOptions& options, const GridData& grid,
                                  const TerrainSummary& terrain) {
    return std::uint64_t{terrain.freeCells} * columnsFor(options, grid, terrain) * sizeof(Fixed) +
           (std::uint64_t{grid.size()} + terrain.freeCells) * sizeof(std::uint32_t);
}

Result<std::shared_ptr<const Landmarks>> Landmarks::place(const Prepared& map,
                                                          const KeepGoing& keepGoing) {
    const std::size_t count = countFor(map.options);
    if (const std::uint64_t needed = bytesFor(map.options, *map.grid, map.terrain);
        needed > kMaxBytes)
        return Error{concat(countOf(count, "landmark"), " would take ", formatBytes(needed),
                            " on this map, past the limit of ", formatBytes(kMaxBytes),
                            "; use fewer")};
    const auto began = std::chrono::steady_clock::now();
    auto landmarks = std::make_shared<Landmarks>();
    landmarks->count_ = count;
    landmarks->columns_ = columnsFor(map.options, *map.grid, map.terrain);
    landmarks->width_ = static_cast<std::size_t>(map.grid->width());
    if (map.isPlain)
        landmarks->openGround_ = openGroundBound(map);
    else
        landmarks->world_ = map.ground;
    landmarks->pinned_ = pinnedCells(map);
    if (!landmarks->fill(map, keepGoing))
        return Error{"there is not enough memory for the landmarks"};
    landmarks->seconds_ =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return std::shared_ptr<const Landmarks>(std::move(landmarks));
}

bool Landmarks::fill(const Prepared& map, const KeepGoing& keepGoing) {
    const GridData& grid = *map.grid;
    std::vector<Cell> cells;
    std::vector<Cell> next;
    rows_ = findIslands(map).labels;
    grid.bounds().forEach([&](Cell cell) {
        const std::uint32_t label = std::exchange(rows_[grid.indexOf(cell)], kNoRow);
        if (label == Regions::kWall) return;
        if (label > next.size()) next.push_back(cell);
        rows_[grid.indexOf(cell)] = static_cast<std::uint32_t>(cells.size());
        cells.push_back(cell);
        regions_.push_back(label - 1);
    });
    if (!costs_.assign(cells.size() * columns_)) return false;

    // The cost from each cell to its nearest landmark.
    std::vector<Fixed> nearest(cells.size(), kMaxFixed);
    const auto chooseFarthest = [&](const TrueCosts& field) {
        for (std::size_t row = 0; row < cells.size(); ++row)
            nearest[row] = std::min(nearest[row], field.from(cells[row]).value_or(field.largest()));
        for (std::size_t row = 0; row < cells.size(); ++row)
            if (Cell& best = next[regions_[row]]; nearest[row] > nearest[rowOf(best)])
                best = cells[row];
    };
    // A region's first cell is not a landmark, only the way to find a far end.
    const auto probe = TrueCosts::flood(map.ground, next, SearchSide::Forward, keepGoing);
    if (!probe) return false;
    chooseFarthest(*probe);
    std::ranges::fill(nearest, kMaxFixed);

    for (std::size_t landmark = 0; landmark < count_; ++landmark) {
        if (landmark < pinned_.size() && grid.isFree(pinned_[landmark]))
            next[regions_[rowOf(pinned_[landmark])]] = pinned_[landmark];
        places_.push_back(next);
        for (std::size_t column = landmark; column < columns_; column += count_) {
            const auto field = TrueCosts::flood(
                map.ground, places_.back(),
                column < count_ ? SearchSide::Forward : SearchSide::Backward, keepGoing);
            if (!field) return false;
            for (std::size_t row = 0; row < cells.size(); ++row)
                costs_[row * columns_ + column] =
                    field->from(cells[row]).value_or(field->largest());
            if (column < count_) chooseFarthest(*field);
        }
    }
    return true;
}

bool Landmarks::suit(const Prepared& map) const {
    return count_ == countFor(map.options) && pinned_ == pinnedCells(map);
}

std::vector<Cell> Landmarks::cellsAround(Cell cell) const {
    std::vector<Cell> cells;
    if (rowOf(cell) == kNoRow) return cells;
    for (const auto& places : places_) cells.push_back(places[regions_[rowOf(cell)]]);
    return cells;
}

std::size_t Landmarks::bytes() const {
    return costs_.bytes() + (rows_.size() + regions_.size()) * sizeof(std::uint32_t);
}

} // namespace pathscope::detail
