#include "pathscope/search/detail/open_lists/level_plan.hpp"

#include "pathscope/search/detail/packed_cell.hpp"

#include <numeric>

namespace pathscope::detail {

constinit const std::array<AxisCode, 2 * kMaxGridSide + 1> kAxisCodes = [] {
    std::array<AxisCode, 2 * kMaxGridSide + 1> codes{};
    int offset = -kMaxGridSide;
    for (AxisCode& code : codes) {
        code = {static_cast<std::int16_t>(std::max(offset, -offset)),
                static_cast<std::uint8_t>(std::clamp(offset, -1, 1) + 1),
                static_cast<std::uint8_t>(std::clamp(offset, -2, 2) + 2)};
        ++offset;
    }
    return codes;
}();

std::optional<LevelPlan> LevelPlan::make(LinearEstimate estimate, const CostScale& scale,
                                         Moves moves) {
    const std::span<const Direction> directions(kDirections.data(), moves == Moves::Four ? 4 : 8);
    const auto forEachStep = [&](const auto& visit) {
        // These offsets reach every sector.
        CellRect::spanning({-3, -3}, {3, 3}).forEach([&](Cell from) {
            for (const Direction direction : directions)
                visit(from, direction,
                      scale.step(direction) + estimate(from + offsetOf(direction)) -
                          estimate(from));
        });
    };

    std::vector<Fixed> rises{0};
    Fixed unit = 0;
    forEachStep([&](Cell /*from*/, Direction /*direction*/, Fixed rise) {
        if (std::ranges::find(rises, rise) == rises.end()) rises.push_back(rise);
        unit = std::gcd(unit, rise);
    });
    std::sort(rises.begin() + 1, rises.end(), std::greater{});
    // An entry keeps only 32 bits of F, so F is counted in the largest unit that is exact.
    if (rises.size() < 2 || rises.size() > kMaxLanes || rises.back() < 0 ||
        rises[1] / unit > Fixed{1} << 30U)
        return std::nullopt;

    LevelPlan plan;
    plan.laneCount = rises.size();
    forEachStep([&](Cell from, Direction direction, Fixed rise) {
        plan.moves[sectorOf(from)][indexOf(direction)] = {
            static_cast<std::uint64_t>(rise / unit * (Fixed{1} << 32U) +
                                       packedOffset(offsetOf(direction))),
            static_cast<std::size_t>(std::ranges::find(rises, rise) - rises.begin())};
    });
    return plan;
}

} // namespace pathscope::detail
