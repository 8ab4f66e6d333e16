#include "pathscope/search/detail/heuristics/landmarks.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/spaces/square_space.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"

#include "pathscope/search/detail/spaces/space_regions.hpp"
#include <chrono>
#include <memory>
#include <numeric>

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

/// The largest cost that divides that of every step.
Fixed grainOfSteps(const Prepared& map, std::span<const PackedCell> cells) {
    if (map.isPlain && map.terrain.isUniform())
        return map.options.movement.moves == Moves::Four
                   ? map.scale.straight()
                   : std::gcd(map.scale.straight(), map.scale.diagonal());
    Fixed grain = 0;
    ArcBuffer buffer;
    for (std::size_t row = 0; row < cells.size() && grain != 1; ++row)
        for (const Arc& arc : map.ground->edgesFrom(map.ground->nodeAt(unpack(cells[row])), buffer))
            if (grain == 0 || arc.cost % grain != 0) grain = std::gcd(grain, arc.cost);
    return std::max<Fixed>(grain, 1);
}

constexpr std::size_t kCacheLine = 64;
constexpr Fixed kLargestEntry = 0x7FFFFFFF;

} // namespace

class Landmarks::Builder {
public:
    Builder(Landmarks& landmarks, const Prepared& map, const KeepGoing& keepGoing)
        : out_(landmarks), map_(map), keepGoing_(keepGoing) {}

    /// Returns false if it was told to stop, or the memory is not there.
    bool build() {
        listCells();
        if (!allocate()) return false;
        // A region's first cell is not a landmark, only the way to find a far end.
        nearest_.assign(cells_.size(), kMaxFixed);
        if (const auto probe = flood(SearchSide::Forward)) {
            chooseFarthest(*probe);
            chooseUnit(probe->largest());
        } else {
            return false;
        }
        std::ranges::fill(nearest_, kMaxFixed);
        for (std::size_t landmark = 0; landmark < out_.count_; ++landmark)
            if (!addLandmark(landmark)) return false;
        return true;
    }

private:
    void listCells() {
        const GridData& grid = *map_.grid;
        out_.rows_ = findIslands(map_).labels;
        cells_.reserve(map_.terrain.freeCells);
        out_.regions_.reserve(map_.terrain.freeCells);
        std::vector<std::uint32_t>& first = out_.firstPlaces_ = {0};
        grid.bounds().forEach([&](Cell cell) {
            const std::uint32_t label = std::exchange(out_.rows_[grid.indexOf(cell)], kNoRow);
            if (label == Regions::kWall) return;
            if (label > next_.size()) {
                next_.push_back(cell);
                first.push_back(0);
            }
            first[label] += first[label] < out_.count_ ? 1U : 0U;
            out_.rows_[grid.indexOf(cell)] = static_cast<std::uint32_t>(cells_.size());
            cells_.push_back(pack(cell));
            out_.regions_.push_back(label - 1);
        });
        std::partial_sum(first.begin(), first.end(), first.begin());
        out_.places_.resize(first.back());
    }

    bool allocate() {
        const std::size_t entries = cells_.size() * out_.rowLength_;
        if (!out_.storage_.assign(entries + kCacheLine / sizeof(std::int32_t))) return false;
        out_.storage_.expectWholeUse();
        void* first = out_.storage_.data();
        std::size_t room = out_.storage_.bytes();
        out_.table_ = static_cast<std::int32_t*>(
            std::align(kCacheLine, entries * sizeof(std::int32_t), first, room));
        return true;
    }

    /// No two cells of a region are much more than twice as far apart as the probe reached.
    void chooseUnit(Fixed reach) {
        out_.unit_ = grainOfSteps(map_, cells_);
        if (reach / out_.unit_ <= kLargestEntry * 3 / 4) return;
        out_.unit_ = static_cast<Fixed>(
            std::bit_ceil(static_cast<std::uint64_t>(2 * reach / kLargestEntry + 1)));
        stepMask_ = ~(out_.unit_ - 1);
    }

    std::optional<TrueCosts> flood(SearchSide side) const {
        return TrueCosts::flood(map_.ground, next_, side, keepGoing_, stepMask_);
    }

    Fixed costIn(const TrueCosts& field, std::size_t row) const {
        return field.from(map_.ground->nodeAt(unpack(cells_[row]))).value_or(field.largest());
    }

    void chooseFarthest(const TrueCosts& field) {
        for (std::size_t row = 0; row < cells_.size(); ++row)
            nearest_[row] = std::min(nearest_[row], costIn(field, row));
        for (std::size_t row = 0; row < cells_.size(); ++row)
            if (Cell& best = next_[out_.regions_[row]]; nearest_[row] > nearest_[out_.rowOf(best)])
                best = unpack(cells_[row]);
    }

    bool addLandmark(std::size_t landmark) {
        if (landmark < out_.pinned_.size() && map_.grid->isFree(out_.pinned_[landmark]))
            next_[out_.regions_[out_.rowOf(out_.pinned_[landmark])]] = out_.pinned_[landmark];
        for (std::size_t region = 0; region < next_.size(); ++region)
            if (const std::size_t place = out_.firstPlaces_[region] + landmark;
                place < out_.firstPlaces_[region + 1])
                out_.places_[place] = pack(next_[region]);
        // Choosing the next landmarks comes last, since it moves the sources of the floods.
        return (out_.columns_ == out_.count_ ||
                fillColumn(out_.count_ + landmark, SearchSide::Backward)) &&
               fillColumn(landmark, SearchSide::Forward);
    }

    bool fillColumn(std::size_t column, SearchSide side) {
        const auto field = flood(side);
        if (!field) return false;
        const Fixed sign = side == SearchSide::Forward ? 1 : -1;
        for (std::size_t row = 0; row < cells_.size(); ++row)
            out_.table_[row * out_.rowLength_ + column] = static_cast<std::int32_t>(
                sign * std::min(costIn(*field, row) / out_.unit_, kLargestEntry));
        if (side == SearchSide::Forward) chooseFarthest(*field);
        return true;
    }

    Landmarks& out_;
    const Prepared& map_;
    const KeepGoing& keepGoing_;
    std::vector<PackedCell> cells_;
    /// The next landmark of each region.
    std::vector<Cell> next_;
    /// The cost from each cell to its nearest landmark.
    std::vector<Fixed> nearest_;
    Fixed stepMask_ = TrueCosts::kExactSteps;
};

std::uint64_t Landmarks::bytesFor(const SearchOptions& options, const GridData& grid,
                                  const TerrainSummary& terrain) {
    // Beside its row, a cell has a region, and at worst is one and its landmark.
    return (std::uint64_t{terrain.freeCells} *
                (paddedRowLength(columnsFor(options, grid, terrain)) + 3) +
            grid.size() + 1) *
               sizeof(std::uint32_t) +
           kCacheLine;
}

std::uint64_t Landmarks::bytesToBuild(const GridData& grid, const TerrainSummary& terrain) {
    // A flood has a word for each cell. Each region waits in its queue and in two lists, which may
    // have room for twice as many. Every region has a wall beside it, except on a graph.
    const std::uint64_t regions =
        grid.graph() != nullptr
            ? terrain.freeCells
            : std::min(terrain.freeCells, 4 * (grid.size() - terrain.freeCells) + 1);
    return std::uint64_t{grid.size()} * 8 + std::uint64_t{terrain.freeCells} * 12 + regions * 64;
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
    landmarks->rowLength_ = paddedRowLength(landmarks->columns_);
    landmarks->compare_ = chooseRowComparison(landmarks->rowLength_, landmarks->columns_ == count);
    landmarks->width_ = static_cast<std::size_t>(map.grid->width());
    if (map.isPlain)
        landmarks->openGround_ = openGroundBound(map);
    else
        landmarks->world_ = map.ground;
    landmarks->pinned_ = pinnedCells(map);
    if (!Builder(*landmarks, map, keepGoing).build())
        return Error{"there is not enough memory for the landmarks"};
    landmarks->seconds_ =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return std::shared_ptr<const Landmarks>(std::move(landmarks));
}

bool Landmarks::suit(const Prepared& map) const {
    return count_ == countFor(map.options) && pinned_ == pinnedCells(map);
}

std::vector<Cell> Landmarks::cellsAround(Cell cell) const {
    std::vector<Cell> cells;
    if (rowOf(cell) == kNoRow) return cells;
    const std::uint32_t region = regions_[rowOf(cell)];
    for (std::size_t landmark = 0; landmark < count_; ++landmark)
        cells.push_back(unpack(places_[std::min<std::size_t>(firstPlaces_[region] + landmark,
                                                             firstPlaces_[region + 1] - 1)]));
    return cells;
}

std::size_t Landmarks::bytes() const {
    return storage_.bytes() +
           (rows_.size() + regions_.size() + places_.size() + firstPlaces_.size()) *
               sizeof(std::uint32_t);
}

} // namespace pathscope::detail
