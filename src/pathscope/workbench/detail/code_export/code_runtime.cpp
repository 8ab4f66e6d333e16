#include "pathscope/workbench/detail/code_export/code_runtime.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"
#include "pathscope/workbench/detail/code_export/code_limits.hpp"
#include "pathscope/workbench/detail/code_export/code_writers.hpp"

namespace pathscope::detail {

namespace {

/// What the work of a search takes in one runtime, in nanoseconds. Only the ratios matter. They are
/// from tests/benchmarks/exports/race.py --prices.
struct Runtime {
    std::string_view name;
    /// An expansion of A*, and what each cost in a row of landmarks adds to it.
    double step = 0;
    double stepColumn = 0;
    /// The same in jump point search.
    double jump = 0;
    double jumpColumn = 0;
    /// Building or loading the landmarks, for each cost in their table.
    double tableEntry = 0;
};

Runtime runtimeFor(Language language, CodeScope scope) {
    const bool isWhole = scope == CodeScope::Pathfinder;
    switch (language) {
    case Language::Cpp: return {"C++"};
    case Language::CSharp: return {"Mono", 350, 35, 400, 23, 440};
    // Nothing is measured here, so the fewest expansions win.
    case Language::GdScript: return {"Godot", 1, 0, 1, 0, 0};
    case Language::Python:
        return isWhole ? Runtime{"CPython", 2200, 420, 4200, 450, 1600}
                       : Runtime{"NetworkX", 9100, 270, 9100, 270, 1200};
    default:
        return isWhole ? Runtime{"Node.js", 280, 20, 390, 8, 860}
                       : Runtime{"PathFinding.js", 2300, 39, 2300, 39, 0};
    }
}

/// The time to build the landmarks is shared among this many queries.
constexpr double kQueriesPerBuild = 10'000;

int landmarkColumns(const Prepared& map) {
    return map.options.chosenHeuristic() == Heuristic::Landmarks
               ? map.options.landmarks * (map.terrain.isUniform() ? 1 : 2)
               : 0;
}

double secondsOfAQuery(const Runtime& runtime, const Prepared& map, double expansions) {
    const bool jumps = map.options.algorithm == Algorithm::JumpPoints;
    const int columns = landmarkColumns(map);
    const double expansion = jumps ? runtime.jump + columns * runtime.jumpColumn
                                   : runtime.step + columns * runtime.stepColumn;
    const double build = runtime.tableEntry * columns * static_cast<double>(map.terrain.freeCells);
    // The code also opens the jump points that the library passes on its way to a corner.
    constexpr double kJumpPointsForACorner = 2.3;
    if (map.jumpsToCorners()) expansions *= kJumpPointsForACorner;
    return 1e-9 * (expansions * expansion + build / kQueriesPerBuild);
}

} // namespace

std::string_view runtimeOf(Language language, CodeScope scope) {
    return runtimeFor(language, scope).name;
}

std::uint64_t tableBytesInCode(const Prepared& map, Language language, CodeScope scope) {
    const std::uint64_t costs =
        map.landmarks ? map.terrain.freeCells * map.landmarks->columns() : 0;
    if (scope == CodeScope::Heuristic) return costs > 0 ? 4 * placeCountOf(map) + 8 * costs : 0;
    if (language == Language::Cpp) return map.tableBytes();
    if (language == Language::GdScript) return 0;
    // A class has a border of walls. For each cell, landmarks keep a row number and its least cost.
    const bool isPython = language == Language::Python;
    const std::uint64_t cells = static_cast<std::uint64_t>(map.grid->width() + 2) *
                                static_cast<std::uint64_t>(map.grid->height() + 2);
    return (map.jumps ? cells * (isPython ? 64U : 16U) : 0) +
           (costs > 0 ? cells * (isPython ? 16U : 12U) + 4 * costs : 0);
}

std::string noteOnCode(const Prepared& map, Language language, CodeScope scope) {
    const std::uint64_t bytes = tableBytesInCode(map, language, scope);
    return std::string(trim(
        concat(bytes > 0 ? concat("Its tables take about ", formatBytes(bytes), " there. ") : "",
               codeCaveat(map, language, scope))));
}

void askForCode(TuningRequest& request, Language language, CodeScope scope, Algorithm own,
                FormulaTranslator translate) {
    const bool isGodot = language == Language::GdScript;
    request.fitsCode = [=, mostBytes = request.maxTableBytes](const Prepared& map) {
        // A heuristic alone goes into the game's own search, so it cannot change the algorithm.
        // Godot's jumping has no table, so pathscope's says nothing about it.
        const bool mayChange = scope == CodeScope::Pathfinder &&
                               (!isGodot || map.options.algorithm == Algorithm::AStar);
        return (mayChange || map.options.algorithm == own) &&
               !(isGodot && map.options.chosenHeuristic() == Heuristic::Landmarks) &&
               tableBytesInCode(map, language, scope) <= mostBytes &&
               exportCode(map, language, scope, translate);
    };
    if (language == Language::Cpp) return;
    request.secondsInCode = [runtime = runtimeFor(language, scope)](const Prepared& map,
                                                                    double expansions) {
        return secondsOfAQuery(runtime, map, expansions);
    };
}

std::string describeCodeChoice(Language language, CodeScope scope) {
    if (language == Language::Cpp) return "It is the fastest that this code can hold.";
    if (language == Language::GdScript)
        return concat("It expands the least of the tried settings that need no landmarks",
                      scope == CodeScope::Pathfinder ? " and that AStarGrid2D runs by itself" : "",
                      ". Nothing was timed in Godot, and pathscope's times say nothing about it.");
    return concat("It was chosen by what an expansion and a landmark were measured to cost in ",
                  runtimeOf(language, scope), ". It was not timed there on this map.");
}

} // namespace pathscope::detail
