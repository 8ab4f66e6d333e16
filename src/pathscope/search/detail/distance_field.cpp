#include "pathscope/search/detail/distance_field.hpp"

#include <bit>

namespace pathscope::detail {

namespace {

/// A priority queue for keys that never fall below the last one taken. Bucket n holds those whose
/// highest bit that differs from it is bit n - 1.
class RadixQueue {
public:
    struct Item {
        Fixed key;
        Cell cell;
    };

    bool empty() const { return size_ == 0; }
    void push(Item item) {
        bucketFor(item.key).push_back(item);
        ++size_;
    }
    Item pop() {
        if (buckets_[0].empty()) {
            auto& lowest =
                *std::ranges::find_if(buckets_, [](const auto& bucket) { return !bucket.empty(); });
            last_ = std::ranges::min(lowest, {}, &Item::key).key;
            for (const Item& item : lowest) bucketFor(item.key).push_back(item);
            lowest.clear();
        }
        const Item item = buckets_[0].back();
        buckets_[0].pop_back();
        --size_;
        return item;
    }

private:
    std::vector<Item>& bucketFor(Fixed key) {
        return buckets_[static_cast<unsigned>(
            std::bit_width(static_cast<std::uint64_t>(key ^ last_)))];
    }

    std::array<std::vector<Item>, 64> buckets_;
    Fixed last_ = 0;
    std::size_t size_ = 0;
};

} // namespace

std::optional<DistanceField> DistanceField::flood(const Prepared& map,
                                                  std::span<const Cell> targets, SearchSide heading,
                                                  const KeepGoing& keepGoing) {
    const GridData& grid = *map.grid;
    DistanceField field;
    field.width_ = static_cast<std::size_t>(grid.width());
    if (!field.costsPlusOne_.assign(grid.size())) return std::nullopt;

    constexpr std::uint64_t kReportEvery = 4096;
    RadixQueue queue;
    for (const Cell target : targets)
        if (grid.isFree(target))
            queue.push({field.costsPlusOne_[grid.indexOf(target)] = 1, target});
    for (std::uint64_t settled = 0; !queue.empty();) {
        const auto [cost, cell] = queue.pop();
        if (cost != field.costsPlusOne_[grid.indexOf(cell)]) continue;
        if (++settled % kReportEvery == 0 && keepGoing && !keepGoing(kReportEvery))
            return std::nullopt;
        for (DirectionList list = map.inOrder[map.movesFrom(cell)]; list != 0;
             list = restOf(list)) {
            const Cell neighbor = cell + offsetOf(firstOf(list));
            // Toward a target the step is taken the other way, so this cell's terrain counts.
            const Fixed offered =
                cost + map.scale.step(firstOf(list),
                                      grid.at(heading == SearchSide::Forward ? cell : neighbor));
            if (Fixed& known = field.costsPlusOne_[grid.indexOf(neighbor)];
                known == 0 || offered < known)
                queue.push({known = offered, neighbor});
        }
    }
    return field;
}

Path DistanceField::pathFrom(const Prepared& map, Cell cell) const {
    if (!from(cell)) return {};
    Path path{cell};
    const auto leadsOn = [&](Direction direction) {
        return has(map.movesFrom(cell), direction) &&
               from(cell + offsetOf(direction)) == *from(cell) - map.stepCost(cell, direction);
    };
    for (Direction heading = Direction::N; from(cell) != 0; path.push_back(cell)) {
        if (!leadsOn(heading)) heading = *std::ranges::find_if(kDirections, leadsOn);
        cell = cell + offsetOf(heading);
    }
    return path;
}

} // namespace pathscope::detail
