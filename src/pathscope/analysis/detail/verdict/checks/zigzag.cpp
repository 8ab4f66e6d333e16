#include "pathscope/analysis/detail/truth/fewest_turns.hpp"
#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include <algorithm>
#include <iterator>
#include <utility>

namespace pathscope::detail {

Suspicion suspectZigzag(const Inquiry& inquiry) {
    // Fewer needless turns than this are not what anybody would call a zigzag.
    constexpr std::size_t kWorthStraightening = 4;
    const Diagnosis& diagnosis = inquiry.diagnosis;
    const Prepared& map = inquiry.map;
    if (inquiry.isGraph() || inquiry.options.movement.turnCost > 0) return std::nullopt;
    const Path& path = diagnosis.result.path;
    const std::size_t turns = countTurns(*map.grid, inquiry.options, path);
    if (turns < kWorthStraightening) return std::nullopt;
    const Path straightest = fewestTurnsPath(map, diagnosis.truth, diagnosis.query);
    const std::size_t fewest = countTurns(*map.grid, inquiry.options, straightest);
    if (turns < fewest + kWorthStraightening || turns < 2 * fewest) return std::nullopt;

    // The turn cost is a power of ten that is at most a thousandth of a step.
    SearchOptions turning = inquiry.options;
    const double step = turning.movement.straight * std::min(map.terrain.cheapest, 1.0);
    std::uint32_t decimals = 0;
    while (step * powerOfTen(decimals) < 1000) ++decimals;
    turning.movement.turnCost = 1 / powerOfTen(decimals);
    Fix fix = fixWith(diagnosis, "Add a tiny turn cost", turning);
    fix.help +=
        concat(" This one has at most ", countOf(fewest, "turn"),
               ". The search keeps a G for each heading, which takes more time and memory.");

    return Finding{FindingKind::Zigzag,
                   Severity::Advice,
                   "The path zigzags",
                   concat("It has ", countOf(turns, "turn"), ", and a path just as short has ",
                          fewest,
                          ". Turns cost nothing, so the tie rule and the order of neighbors pick "
                          "among equal paths."),
                   *std::prev(std::ranges::mismatch(path, straightest).in1),
                   {std::move(fix)}};
}

} // namespace pathscope::detail
