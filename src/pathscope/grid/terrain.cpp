#include "pathscope/grid/terrain.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/movement.hpp"

#include <cmath>

namespace pathscope {

std::optional<Terrain> Terrain::withCost(double cost) {
    if (cost == 0) return wall();
    if (std::isnan(cost) || cost < kMinCost || cost > kMaxCost) return std::nullopt;
    const auto whole = static_cast<std::uint32_t>(cost);
    if (whole == cost) return Terrain(whole, 0);

    constexpr double kSevenDigits = 1e6;
    std::uint32_t decimals = 0;
    while (decimals < kMaxDecimals && cost * detail::powerOfTen(decimals) < kSevenDigits)
        ++decimals;
    auto digits = static_cast<std::uint32_t>(std::llround(cost * detail::powerOfTen(decimals)));
    for (; decimals > 0 && digits % 10 == 0; --decimals) digits /= 10;
    return Terrain(digits, decimals);
}

double Terrain::cost() const { return digits() / detail::powerOfTen(decimals()); }

} // namespace pathscope
