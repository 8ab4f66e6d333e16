#include "pathscope/search/detail/heuristics/landmarks.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/spaces/square_space.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"

#include "pathscope/search/detail/expanders/jump_table.hpp"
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

/// Jumps must stay the shortest routes when step costs are rounded down to the table's unit, which
/// a diagonal near two straight steps does not promise.
bool needsOnlyCorners(const SearchOptions& options) {
    const MovementRules& rules = options.movement;
    return options.algorithm == Algorithm::JumpPoints &&
           (rules.moves == Moves::Four || rules.diagonal <= 1.5 * rules.straight);
}

/// For each set of free neighbors, whether a free cell that has them gets a row.
std::array<bool, 256> findSetsWithRows(const SearchOptions& options) {
    if (needsOnlyCorners(options)) return findCornerSets(options.movement);
    std::array<bool, 256> all{};
    all.fill(true);
    return all;
}

std::size_t countRows(const SearchOptions& options, const GridData& grid,
                      const TerrainSummary& terrain) {
    if (!needsOnlyCorners(options)) return terrain.freeCells;
    const std::array<bool, 256> hasRow = findSetsWithRows(options);
    std::size_t rows = 0;
    for (std::size_t cell = 0; cell < grid.size(); ++cell)
        rows += !grid.cells()[cell].isWall() && hasRow[grid.freeNeighbors()[cell]] ? 1U : 0U;
    return rows;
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
        const bool hasFourMoves = map_.options.movement.moves == Moves::Four;
        out_.otherStep_ = map_.scale.straight() / out_.unit_;
        out_.branchingStep_ = hasFourMoves ? out_.otherStep_ : map_.scale.diagonal() / out_.unit_;
        for (std::size_t landmark = 0; landmark < out_.count_; ++landmark)
            if (!addLandmark(landmark)) return false;
        return true;
    }

private:
    void listCells() {
        const GridData& grid = *map_.grid;
        out_.rows_ = findIslands(map_).labels;
        cells_.reserve(map_.terrain.freeCells);
        out_.regions_.reserve(countRows(map_.options, grid, map_.terrain));
        if (!map_.terrain.isUniform()) out_.terrain_.reserve(map_.terrain.freeCells);
        const std::array<bool, 256> hasRow = findSetsWithRows(map_.options);
        std::vector<std::uint32_t>& first = out_.firstPlaces_ = {0};
        grid.bounds().forEach([&](Cell cell) {
            const std::uint32_t label = std::exchange(out_.rows_[grid.indexOf(cell)], kNoRow);
            if (label == Regions::kWall) return;
            if (label > next_.size()) {
                next_.push_back(cell);
                first.push_back(0);
            }
            first[label] += first[label] < out_.count_ ? 1U : 0U;
            cells_.push_back(pack(cell));
            std::uint32_t& number = out_.rows_[grid.indexOf(cell)] = kWithoutRow + label - 1;
            if (!hasRow[grid.freeNeighbors(cell)]) return;
            number = static_cast<std::uint32_t>(out_.regions_.size());
            out_.regions_.push_back(label - 1);
            if (!map_.terrain.isUniform()) out_.terrain_.push_back(grid.at(cell));
        });
        std::partial_sum(first.begin(), first.end(), first.begin());
        out_.places_.resize(first.back());
    }

    bool allocate() {
        // expectRow reads ahead in the first row, so there is one.
        const std::size_t entries =
            std::max<std::size_t>(out_.regions_.size(), 1) * out_.rowLength_;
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

    Fixed costIn(const TrueCosts& field, PackedCell cell) const {
        return field.from(map_.ground->nodeAt(unpack(cell))).value_or(field.largest());
    }

    void chooseFarthest(const TrueCosts& field) {
        std::vector<Fixed> farthest(next_.size(), 0);
        for (std::size_t place = 0; place < cells_.size(); ++place) {
            const Fixed cost = nearest_[place] =
                std::min(nearest_[place], costIn(field, cells_[place]));
            const std::uint32_t region = out_.regionOf(unpack(cells_[place]));
            if (cost <= farthest[region]) continue;
            farthest[region] = cost;
            next_[region] = unpack(cells_[place]);
        }
    }

    bool addLandmark(std::size_t landmark) {
        if (landmark < out_.pinned_.size() && map_.grid->isFree(out_.pinned_[landmark]))
            next_[out_.regionOf(out_.pinned_[landmark])] = out_.pinned_[landmark];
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
        for (const PackedCell cell : cells_)
            if (const std::size_t row = out_.numberAt(unpack(cell)); row < kWithoutRow)
                out_.table_[row * out_.rowLength_ + column] = static_cast<std::int32_t>(
                    sign * std::min(costIn(*field, cell) / out_.unit_, kLargestEntry));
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
    // Beside its costs, a row has its region and perhaps its terrain.
    const std::uint64_t words =
        paddedRowLength(columnsFor(options, grid, terrain)) + (terrain.isUniform() ? 1 : 2);
    const std::uint64_t rows = std::max<std::size_t>(countRows(options, grid, terrain), 1);
    return (rows * words + grid.size()) * sizeof(std::uint32_t) + kCacheLine;
}

std::uint64_t Landmarks::bytesToBuild(const GridData& grid, const TerrainSummary& terrain) {
    // A flood has a word for each cell. Each region waits in its queue and in two lists, which may
    // have room for twice as many. Every region has a wall beside it, except on a graph. At worst,
    // every cell is listed as a landmark.
    const std::uint64_t regions =
        grid.graph() != nullptr
            ? terrain.freeCells
            : std::min(terrain.freeCells, 4 * (grid.size() - terrain.freeCells) + 1);
    return std::uint64_t{grid.size()} * 8 + std::uint64_t{terrain.freeCells} * 16 + regions * 76;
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
    landmarks->scale_ = map.scale;
    if (needsOnlyCorners(map.options)) landmarks->jumps_ = map.jumps;
    landmarks->lower_ = chooseRowLowering(landmarks->rowLength_);
    if (!Builder(*landmarks, map, keepGoing).build())
        return Error{"there is not enough memory for the landmarks"};
    landmarks->seconds_ =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return std::shared_ptr<const Landmarks>(std::move(landmarks));
}

bool Landmarks::suit(const Prepared& map) const {
    return count_ == countFor(map.options) && pinned_ == pinnedCells(map) &&
           (jumps_ != nullptr) == needsOnlyCorners(map.options);
}

bool Landmarks::holdOn(const Prepared& map) const {
    if (map.scale.straight() != scale_.straight() || map.scale.diagonal() != scale_.diagonal() ||
        (terrain_.empty() && map.terrain.cheapest < 1))
        return false;
    const std::span<const Terrain> cells = map.grid->cells();
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (cells[cell].isWall()) continue;
        const std::uint32_t number = rows_[cell];
        if (number == kNoRow || (!terrain_.empty() && cells[cell] != terrain_[number] &&
                                 cells[cell].cost() < terrain_[number].cost()))
            return false;
    }
    return true;
}

Fixed Landmarks::lowerBound(Cell from, Cell to) const {
    std::array<LandmarkRow, 2> spares{};
    return lowerBound(from, rowAt(from, spares[0]), to, rowAt(to, spares[1]));
}

const std::int32_t* Landmarks::workOutRow(Cell cell, LandmarkRow& costs) const {
    // Until the end, each cost is kept less the largest entry, so that no sum overflows.
    const auto costOf = [&](const JumpTable::Jump& jump) {
        return static_cast<std::int32_t>(
            std::min(jump.branchingSteps * branchingStep_ + jump.otherSteps * otherStep_,
                     kLargestEntry) -
            kLargestEntry);
    };
    std::fill_n(costs.begin(), rowLength_, 0);
    // The rows lie far apart, so a batch of them is loaded before any is read.
    std::array<JumpTable::Jump, 32> batch;
    std::size_t waiting = 0;
    const auto readBatch = [&] {
        const std::span jumps(batch.data(), std::exchange(waiting, 0));
        for (const JumpTable::Jump& jump : jumps) expectRow(jump.to);
        for (const JumpTable::Jump& jump : jumps)
            lower_(costs.data(), row(numberAt(jump.to)), costOf(jump), rowLength_);
    };
    const JumpTable::Reach reach = jumps_->forEachCorner(
        cell, 0xFF,
        [&](std::size_t index, Direction /*arrival*/) { return rows_[index] < kWithoutRow; },
        [&](const JumpTable::Jump& jump) {
            expectRowNumber(jump.to);
            batch[waiting++] = jump;
            if (waiting == batch.size()) readBatch();
        });
    readBatch();
    const std::uint32_t region = regionOf(cell);
    for (std::size_t landmark = 0; landmark < count_; ++landmark) {
        if (const auto jump = jumps_->jumpTo(cell, reach, landmarkOf(region, landmark)))
            costs[landmark] = costOf(*jump);
        costs[landmark] += static_cast<std::int32_t>(kLargestEntry);
    }
    std::fill_n(costs.data() + count_, rowLength_ - count_, 0);
    return costs.data();
}

std::vector<Cell> Landmarks::cellsAround(Cell cell) const {
    std::vector<Cell> cells;
    for (std::size_t landmark = 0; landmark < count_ && numberAt(cell) != kNoRow; ++landmark)
        cells.push_back(landmarkOf(regionOf(cell), landmark));
    return cells;
}

std::size_t Landmarks::bytes() const {
    return storage_.bytes() + (rows_.size() + regions_.size() + terrain_.size() + places_.size() +
                               firstPlaces_.size()) *
                                  sizeof(std::uint32_t);
}

} // namespace pathscope::detail
