#include "pathscope/workbench/detail/code_export/heuristic_formula.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/prepared.hpp"

namespace pathscope::detail {

namespace {

/// The formula of a heuristic that is a distance.
std::string distanceFormula(Heuristic heuristic, bool isGraph) {
    switch (heuristic) {
    case Heuristic::Octile:
        if (!isGraph) return "straight * @max@(dx, dy) + (diagonal - straight) * @min@(dx, dy)";
        return "@max@(@max@(dx, dy), dz) + (@sqrt@(2.0) - 1) * @max@(@min@(dx, dy), "
               "@min@(@max@(dx, dy), dz)) + "
               "(@sqrt@(3.0) - @sqrt@(2.0)) * @min@(@min@(dx, dy), dz)";
    case Heuristic::Manhattan: return isGraph ? "dx + dy + dz" : "straight * (dx + dy)";
    case Heuristic::Chebyshev:
        return isGraph ? "@max@(@max@(dx, dy), dz)" : "straight * @max@(dx, dy)";
    case Heuristic::Euclidean:
        return isGraph ? "@sqrt@(dx * dx + dy * dy + dz * dz)"
                       : "straight * @sqrt@(dx * dx + dy * dy)";
    case Heuristic::EuclideanSquared:
        return isGraph ? "dx * dx + dy * dy + dz * dz" : "straight * (dx * dx + dy * dy)";
    case Heuristic::Hex: return concat("straight * ", kHexSteps);
    default: return "0.0";
    }
}

/// The offset to the goal along one axial axis. `shift` is 0 or 1 where the other axis shifts this
/// one.
std::string axialOffset(char axis, char other, std::optional<int> shift) {
    if (!shift) return concat(axis, " - goal_", axis);
    const auto axial = [&](const char* of) {
        return concat('(', of, axis, " - @floor@((", of, other, *shift == 0 ? "" : " + 1",
                      ") / 2.0))");
    };
    return concat(axial(""), " - ", axial("goal_"));
}

std::string roundedLiteral(double value) {
    return realLiteral(parseNumber(formatDigits(value, 12)).value_or(value));
}

} // namespace

Blanks axialVariables(HexLayout layout) {
    // These are the shifts of row 1 and of column 1.
    const Cell shift = hexShift(layout, {1, 1});
    const bool shiftsRows = layout == HexLayout::OddR || layout == HexLayout::EvenR;
    return {{"dq", axialOffset('x', 'y', shiftsRows ? std::optional(shift.x) : std::nullopt)},
            {"dr",
             axialOffset('y', 'x', isFlatTopped(layout) ? std::optional(shift.y) : std::nullopt)}};
}

Blanks formulaVariables(const Prepared& map) {
    const MovementRules& rules = map.options.movement;
    const bool isGraph = map.grid->graph() != nullptr;
    const double straight = isGraph ? 1 : rules.straight;
    Blanks variables = axialVariables(rules.hex);
    variables.insert(
        variables.begin(),
        {{"straight", realLiteral(straight)},
         {"diagonal",
          realLiteral(isGraph || rules.hex != HexLayout::None ? straight : rules.diagonal)},
         {"dx", "@abs@(x - goal_x)"},
         {"dy", "@abs@(y - goal_y)"},
         {"dz", "@abs@(z - goal_z)"}});
    return variables;
}

std::string plainGroundFormula(const MovementRules& rules) {
    if (rules.hex != HexLayout::None) return distanceFormula(Heuristic::Hex, false);
    if (rules.moves == Moves::Four || rules.diagonal > 2 * rules.straight)
        return distanceFormula(Heuristic::Manhattan, false);
    return rules.diagonal < rules.straight ? "diagonal * @max@(dx, dy)"
                                           : distanceFormula(Heuristic::Octile, false);
}

std::string openGroundFormula(const Prepared& map, double share) {
    if (map.grid->graph() != nullptr)
        return concat(roundedLiteral(share), " * ", distanceFormula(Heuristic::Euclidean, true));
    const auto price = [&](Fixed cost) { return roundedLiteral(share * map.scale.toCost(cost)); };
    const Fixed step = map.lattice->openGroundCost({0, 0}, {1, 0});
    if (map.options.movement.hex != HexLayout::None) return concat(price(step), " * ", kHexSteps);
    return concat(price(step), " * @max@(dx, dy) + ",
                  price(map.lattice->openGroundCost({0, 0}, {1, 1}) - step), " * @min@(dx, dy)");
}

Result<std::string> formulaOf(const Prepared& map, Language language, FormulaTranslator translate) {
    const Shortcuts& shortcuts = map.ground->shortcuts();
    switch (map.options.chosenHeuristic()) {
    case Heuristic::Landmarks:
        return concat("@max@(bound, ", openGroundFormula(map, shortcuts.leastShare()), ')');
    case Heuristic::Links:
        return shortcuts.listed().empty() ? openGroundFormula(map, shortcuts.unlistedShare())
                                          : std::string("bound");
    case Heuristic::Perfect:
        return Error{"the perfect heuristic takes a search for each goal, so there is no code for "
                     "it; landmarks come closest"};
    case Heuristic::Custom:
        if (map.options.formula.empty() || translate == nullptr)
            return Error{"this heuristic is code already"};
        if (map.grid->graph() == nullptr &&
            map.options.formula.find_first_of("zZ") != std::string::npos)
            return Error{"the formula uses z, which only a graph has"};
        return translate(map.options.formula, language);
    default: return distanceFormula(map.options.chosenHeuristic(), map.grid->graph() != nullptr);
    }
}

} // namespace pathscope::detail
