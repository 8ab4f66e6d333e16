
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/search/detail/options/world_options.hpp"

namespace pathscope::detail {

namespace {

struct Preset {
    Choice choice;
    std::string_view flags;
};

constexpr std::string_view kResetFlags =
    "--moves 8 --costs 10,14 --corner-cutting never --heuristic octile --weight 1 --ties newest "
    "--neighbors N,E,S,W --stop expanded --reopen=false --origin top-left ";

constexpr std::array kPresets = {
    Preset{{"default", "Default", "8 directions at 10/14, a safe heuristic, no corner cutting."},
           "--heuristic auto"},
    Preset{
        {"tutorial-4way", "Tutorial, 4-way", "A common Unity tutorial: 4 directions, Manhattan."},
        "--moves 4 --costs 1,1 --heuristic manhattan --neighbors W,E,S,N --origin bottom-left"},
    Preset{{"tutorial-8way", "Tutorial, 8-way",
            "A common Unity tutorial: 10/14, Manhattan times 10, stops on opening the goal."},
           "--corner-cutting always --heuristic manhattan --weight 10 --ties oldest "
           "--neighbors W,S,E,N,NE,SE,NW,SW --origin bottom-left --stop opened"},
    Preset{{"movingai", "Moving AI", "The rules of the Moving AI benchmarks."}, "--costs 1,sqrt2"},
    Preset{{"godot", "Godot", "The defaults of AStarGrid2D."},
           "--costs 1,sqrt2 --corner-cutting always --heuristic euclidean --ties high-g "
           "--neighbors N,E,S,W,NW,NE,SE,SW"},
    Preset{{"pathfinding-js", "PathFinding.js", "AStarFinder with allowDiagonal."},
           "--costs 1,sqrt2 --corner-cutting one-wall --neighbors N,E,S,W,NW,NE,SE,SW"},
    Preset{{"python-pathfinding", "python-pathfinding", "The defaults of AStarFinder."},
           "--moves 4 --costs 1,sqrt2 --heuristic manhattan --ties oldest --neighbors "
           "N,E,S,W,NW,NE,SE,SW"},
    Preset{{"libtcod", "libtcod", "libtcod's A* with a diagonal cost of 1.41."},
           "--costs 1,1.41 --corner-cutting always --heuristic euclidean --neighbors "
           "N,W,E,S,NW,NE,SW,SE "
           "--stop opened"}};

constexpr auto kPresetChoices = [] {
    std::array<Choice, kPresets.size()> choices{};
    for (std::size_t i = 0; i < choices.size(); ++i) choices[i] = kPresets[i].choice;
    return choices;
}();

SearchOptions withPreset(SearchOptions options, const Preset& preset) {
    for (const auto& [name, value] : *parseFlags(std::string(kResetFlags).append(preset.flags)))
        static_cast<void>(findOption(name)->set(options, value));
    return options;
}

} // namespace

std::span<const Choice> presetChoices() { return kPresetChoices; }

Result<void> applyPreset(SearchOptions& options, std::string_view name) {
    const auto index = findChoice(kPresetChoices, name);
    if (!index) return index.error();
    options = withPreset(options, kPresets[*index]);
    return {};
}

const Choice* matchingPreset(const SearchOptions& options) {
    const SearchOptions rules = withFirstEdgeOnly(options);
    for (const Preset& preset : kPresets) {
        SearchOptions applied = withPreset(rules, preset);
        // Naming the heuristic that is in force anyway changes no search.
        if (!rules.heuristic && applied.heuristic == rules.namedHeuristic())
            applied.heuristic.reset();
        if (differences(rules, applied).empty()) return &preset.choice;
    }
    return nullptr;
}

} // namespace pathscope::detail
