#include "app/cli/unused_flags.hpp"

#include "app/formats/code_file.hpp"
#include "app/formats/formula.hpp"

#include "app/formats/levels/map_export.hpp"
#include "app/formats/places.hpp"
#include <algorithm>

namespace pathscope::app {
namespace {

/// One input of a run, and the questions that the rules below ask about it.
struct FlagContext {
    const Invocation& run;
    const InputFacts& input;

    bool is(Command command) const { return run.command == command; }
    bool reads(FileFormat format) const { return input.format == format; }
    bool writesCode() const { return is(Command::Convert) && languageOf(run.convert.target); }
    bool writesScene() const {
        return is(Command::Convert) &&
               (exportExtensionOf(run.convert.target) == ".json" || run.convert.makesLinkOrPage());
    }
    bool writesMap() const { return is(Command::Convert) && !writesCode() && !writesScene(); }
    /// Text and graph files hold a start and a goal.
    bool writesText() const {
        return writesMap() && (input.isGraph || run.convert.target == "-" ||
                               extensionOf(run.convert.target) == ".txt");
    }
    /// Whether the window shows a recorded search and runs none of its own.
    bool onlyReplays() const {
        return is(Command::Window) && reads(FileFormat::Trace) && input.searches.size() == 1 &&
               !run.has("start") && !run.has("goal") && !run.has("tune");
    }
    /// Whether `test` holds for the options of every search. It never does where an option can
    /// still matter: a scene saves them all, and `tune --any-algorithm` changes the algorithm.
    template <class Test> bool everySearch(const Test& test) const {
        return !writesScene() && !run.has("any-algorithm") &&
               std::ranges::all_of(input.searches, test);
    }
    bool neverUses(Heuristic heuristic) const {
        return !tunes() && everySearch([heuristic](const SearchOptions& options) {
            return options.chosenHeuristic() != heuristic;
        });
    }
    bool alwaysUses(Algorithm algorithm) const {
        return everySearch(
            [algorithm](const SearchOptions& options) { return options.algorithm == algorithm; });
    }
    bool tunes() const { return is(Command::Tune) || run.has("tune"); }
};

struct UnusedFlagRule {
    /// Names of flags, and of their groups in --help, separated by spaces.
    std::string_view flags;
    std::string_view reason;
    bool (*applies)(const FlagContext&);
};

constexpr std::string_view kFlagsOfTheSearchAlone =
    "moves costs corner-cutting algorithm heuristic formula landmarks landmark-cells weight ties "
    "neighbors stop reopen agent-size max-expansions partial hex terrain-rule turn-cost turn-state "
    "edges edge";

/// Every case in which a flag has no effect. The first rule that applies gives the reason.
const std::vector<UnusedFlagRule>& unusedFlagRules() {
    using enum Command;
    using Context = const FlagContext&;
    static const std::vector<UnusedFlagRule> kRules = {
        // Flags that the command does not use.
        {"Window", "it is for the window, which a command does not open",
         [](Context c) { return !c.is(Window); }},
        {"Reading start goal origin", "audit takes the map and the cells as the trace has them",
         [](Context c) { return c.is(Audit); }},
        {"heuristic formula landmarks landmark-cells ties neighbors max-expansions partial",
         "audit runs no search of its own with it; it checks the recorded events",
         [](Context c) { return c.is(Audit); }},
        {"Reading start goal origin heuristic formula landmarks landmark-cells ties neighbors "
         "reopen max-expansions partial turn-state memory-budget",
         "profile takes the searches as the trace has them",
         [](Context c) { return c.is(Profile); }},
        {"tile tiles unit save-unit", "a trace's own map is used; its header may have a table",
         [](Context c) { return c.is(Audit) || c.is(Profile); }},
        {"save-unit", "only a scene keeps units",
         [](Context c) { return !c.writesScene() && !c.is(Window); }},
        {"memory-budget", "this command makes no tables and keeps no recording",
         [](Context c) { return c.is(Audit) || (c.is(Convert) && !c.writesCode()); }},
        {"complete", "it is for code, in a .hpp, .cs or .gd file",
         [](Context c) { return c.is(Tune) ? !c.run.has("code") : !c.writesCode(); }},
        {"start goal", "the code works for any start and goal",
         [](Context c) { return c.writesCode(); }},
        {"start goal origin preset",
         "this format holds only the map; a .json scene holds the search too",
         [](Context c) { return c.writesMap() && !c.writesText(); }},
        {kFlagsOfTheSearchAlone,
         "this format holds only the map; a .json scene holds the search too",
         [](Context c) { return c.writesMap() && !c.writesText(); }},
        {kFlagsOfTheSearchAlone,
         "text holds only the map, the start and the goal; a .json scene holds the search too",
         [](Context c) { return c.writesText(); }},
        {"origin preset", "in text it only says how to count --start and --goal",
         [](Context c) { return c.writesText() && !c.run.has("start") && !c.run.has("goal"); }},
        {"page", "it is for a link or an .html page",
         [](Context c) { return c.is(Convert) && !c.run.convert.makesLinkOrPage(); }},
        {"json", "convert prints JSON only when it writes a map or a scene to a file",
         [](Context c) {
             return c.writesCode() || c.run.convert.target == "-" ||
                    c.run.convert.makesLinkOrPage();
         }},

        // Flags that the file's format does not use.
        {"Reading", "no map file is read", [](Context c) { return c.reads(FileFormat::None); }},
        {"wall width", "it is for text maps", [](Context c) { return !c.reads(FileFormat::Text); }},
        {"wall", "the map reads the same without it; it is for maps of numbers alone",
         [](Context c) { return c.input.ignoresWallNumber; }},
        {"layer", "only Tiled and LDtk maps have layers",
         [](Context c) { return !c.reads(FileFormat::Tiled) && !c.reads(FileFormat::Ldtk); }},
        {"level", "only LDtk projects have levels",
         [](Context c) { return !c.reads(FileFormat::Ldtk); }},
        {"nodes join climb gap", "it is for .obj navmeshes",
         [](Context c) { return !c.reads(FileFormat::Navmesh); }},
        {"pixels-per-cell gray-cost", "it is for images",
         [](Context c) { return !c.reads(FileFormat::Image); }},
        {"up", "it is for graphs", [](Context c) { return !c.input.isGraph; }},
        {"queries seed", "the file lists its own queries; --every runs fewer of them",
         [](Context c) { return c.input.listsQueries; }},
        {"search", "no trace is opened",
         [](Context c) { return !c.reads(FileFormat::Trace) && !c.run.has("follow"); }},
        {"heuristic formula landmarks landmark-cells max-expansions partial",
         "the recorded search is shown as it ran", [](Context c) { return c.onlyReplays(); }},

        // Flags that the world does not use.
        {"moves costs corner-cutting terrain-rule neighbors", "a graph has its own edges and costs",
         [](Context c) { return c.input.isGraph; }},
        {"tile tiles", "a graph has no tiles", [](Context c) { return c.input.isGraph; }},
        {"origin", "the nodes of a graph go by their ids",
         [](Context c) { return c.input.isGraph; }},
        {"moves corner-cutting", "a hex has six neighbors, and no diagonal steps",
         [](Context c) {
             return c.everySearch([](const SearchOptions& options) {
                 return options.movement.hex != HexLayout::None;
             });
         }},
        {"turn-state", "there is no turn cost",
         [](Context c) {
             return !c.is(Audit) && c.everySearch([](const SearchOptions& options) {
                 return options.movement.turnCost == 0;
             });
         }},
        {"terrain-rule", "every free cell of the map costs 1",
         [](Context c) {
             return c.input.isUniform && !c.run.has("tile") && !c.run.has("tiles") &&
                    !c.run.has("unit") && !c.is(Profile) && !c.is(Window) && !c.is(Audit) &&
                    !c.writesScene();
         }},

        // Flags that other options override or make meaningless.
        {"heuristic formula landmarks landmark-cells weight max-landmarks",
         "Dijkstra's algorithm and breadth-first search use no heuristic",
         [](Context c) {
             return !c.is(Audit) && c.everySearch(std::not_fn(&SearchOptions::usesHeuristic));
         }},
        {"weight", "the heuristic is zero",
         [](Context c) {
             return !c.is(Audit) && !c.tunes() && c.everySearch([](const SearchOptions& options) {
                 return options.chosenHeuristic() == Heuristic::Zero;
             });
         }},
        {"formula", "another heuristic is chosen",
         [](Context c) { return c.neverUses(Heuristic::Custom); }},
        {"landmarks landmark-cells", "another heuristic is chosen",
         [](Context c) { return c.neverUses(Heuristic::Landmarks); }},
        {"ties", "breadth-first search always takes the oldest cell",
         [](Context c) { return c.alwaysUses(Algorithm::BreadthFirst); }},
        {"reopen", "Dijkstra's algorithm never finds a cheaper way to a closed cell",
         [](Context c) { return c.alwaysUses(Algorithm::Dijkstra); }},
        // A smoothed path has diagonal lines even with 4 moves.
        {"corner-cutting", "there are no diagonal steps with 4 moves",
         [](Context c) {
             return !c.run.has("smooth") && !c.run.has("show") &&
                    c.everySearch([](const SearchOptions& options) {
                        return options.movement.moves == Moves::Four;
                    });
         }},
        {"seed", "--start and --goal fix every query",
         [](Context c) { return c.run.has("start") && c.run.has("goal"); }},
        {"speed step play", "--gif records the whole search at its own pace",
         [](Context c) { return c.run.has("gif"); }},
        {"describe", "it adds to the output of --json",
         [](Context c) { return !c.run.has("json"); }},
    };
    return kRules;
}

const UnusedFlagRule* findUnusedFlagRule(std::string_view flag, std::string_view group,
                                         const FlagContext& context) {
    for (const UnusedFlagRule& rule : unusedFlagRules())
        for (const std::string_view name : split(rule.flags, " "))
            if ((name == flag || name == group) && rule.applies(context)) return &rule;
    return nullptr;
}

} // namespace

InputFacts factsOf(const Document& document, const Reading& reading, const Overrides& overrides) {
    const Scene& scene = document.scene;
    InputFacts facts{reading.format, reading.ignoresWallNumber, scene.listsQueries(), {}};
    facts.isGraph = scene.grid.graph() != nullptr;
    facts.isUniform = scene.grid.data().summary().isUniform();
    // The command itself reports a setting that is not valid.
    const auto orUnchanged = [&scene](SearchOptions options, const Settings& settings) {
        options.formulaReader = readFormula;
        const auto resolved = withIdsResolved(settings, scene.grid);
        const auto changed = withSettings(options, resolved ? *resolved : settings);
        return changed ? *changed : options;
    };
    const SearchOptions mainSearch = orUnchanged(scene.options, overrides.settings);
    facts.searches = {mainSearch};
    for (const Settings& comparison :
         overrides.comparisons.empty() ? scene.comparisons : overrides.comparisons)
        facts.searches.push_back(orUnchanged(mainSearch, comparison));
    return facts;
}

std::vector<std::string> unusedFlagWarnings(const Invocation& invocation) {
    std::vector<std::string> warnings;
    for (const auto& [flag, group] : invocation.flags) {
        const UnusedFlagRule* rule = nullptr;
        for (const InputFacts& input : invocation.inputs) {
            rule = findUnusedFlagRule(flag, group, {invocation, input});
            if (rule == nullptr) break;
        }
        if (rule != nullptr)
            warnings.push_back(concat("--", flag, " has no effect: ", rule->reason));
    }
    return warnings;
}

} // namespace pathscope::app
