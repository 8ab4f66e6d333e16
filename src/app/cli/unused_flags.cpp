#include "app/cli/unused_flags.hpp"

#include "app/formats/code_file.hpp"
#include "app/formats/formula.hpp"

#include "app/formats/levels/map_export.hpp"
#include "app/formats/places.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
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
        return writesMap() && (!input.world.hasGrid() || run.convert.target == "-" ||
                               extensionOf(run.convert.target) == ".txt");
    }
    /// Whether the window shows a recorded search and runs none of its own.
    bool onlyReplays() const {
        return is(Command::Window) && reads(FileFormat::Trace) && input.searches.size() == 1 &&
               !run.has("start") && !run.has("goal") && !run.has("tune");
    }
    /// The options of every search that the run makes, or that may be made of what it writes.
    std::vector<SearchOptions> possibleSearches() const {
        std::vector<SearchOptions> searches = input.searches;
        // Adds a changed copy of each search so far.
        const auto vary = [&](bool isPossible, void (*change)(SearchOptions&)) {
            for (std::size_t i = isPossible ? searches.size() : 0; i-- > 0;)
                change(searches.emplace_back(withFirstEdgeOnly(searches[i])));
        };
        // A scene saves every option, and the audit works out those that the trace leaves open.
        const bool isOpen = writesScene() || is(Command::Audit) || is(Command::Check);
        const bool tunes = is(Command::Tune) || run.has("tune");
        vary(isOpen || run.has("any-algorithm"),
             [](SearchOptions& o) { o.algorithm = Algorithm::AStar; });
        vary(isOpen || tunes, [](SearchOptions& o) { o.heuristic = Heuristic::Landmarks; });
        vary(isOpen || tunes, [](SearchOptions& o) { o.heuristic = Heuristic::Custom; });
        vary(isOpen, [](SearchOptions& o) { o.movement.turnCost = 1; });
        // A smoothed path has diagonal lines even with 4 moves.
        vary(writesScene() || run.has("smooth") || run.has("show"),
             [](SearchOptions& o) { o.movement.moves = Moves::Eight; });
        return searches;
    }

    /// The option's own reason for having no effect, if it has one in every possible search.
    std::string whyUnused(const OptionSpec& spec) const {
        const bool canChangeTerrain = is(Command::Window) || is(Command::Audit) ||
                                      is(Command::Profile) || run.has("terrain") || writesScene() ||
                                      std::ranges::any_of(run.flags, [](const auto& flag) {
                                          return isInGroup(flag.first, OptionGroup::Tiles);
                                      });
        std::string reason;
        for (const SearchOptions& options : possibleSearches()) {
            const auto why = spec.whyNot({options, input.world, input.terrain, canChangeTerrain});
            if (!why || why->kind == WhyNot::Kind::Refused) return {};
            if (reason.empty()) reason = why->reason;
        }
        return reason;
    }
};

/// `names` holds names of flags, and of their groups in --help, separated by spaces. `groups` adds
/// the search options of those groups.
bool isListed(std::string_view flag, std::string_view helpGroup, std::string_view names,
              const std::vector<OptionGroup>& groups) {
    const auto words = split(names, " ");
    const OptionSpec* spec = findOption(flag);
    return std::ranges::count(words, flag) + std::ranges::count(words, helpGroup) > 0 ||
           (spec != nullptr && std::ranges::count(groups, spec->group) > 0);
}

/// Empty unless the command ignores the flag whatever its input and its other flags are.
std::string_view whyCommandIgnores(Command command, std::string_view flag,
                                   std::string_view helpGroup) {
    using enum Command;
    using Group = OptionGroup;
    struct Rule {
        std::vector<Command> commands;
        std::string_view flags;
        std::string_view reason;
        std::vector<OptionGroup> groups = {};
    };
    static const std::vector<Rule> kRules = {
        {{Audit},
         "Reading start goal origin",
         "audit takes the map and the cells as the trace has them"},
        {{Audit},
         "",
         "audit runs no search of its own with it; it checks the recorded events",
         {Group::Heuristic, Group::Order, Group::Budget}},
        {{Profile},
         "Reading start goal origin reopen turn-state",
         "profile takes the searches as the trace has them",
         {Group::Heuristic, Group::Order, Group::Budget}},
        {{Solve, Bench, Diagnose, Tune, Audit, Check, Profile},
         "save-unit",
         "only a scene keeps units"},
        {{Audit, Profile},
         "",
         "it is for the level of --map; a trace's own header may have a table",
         {Group::Tiles}},
        {{Check},
         "start goal origin memory-budget turn-state agent-size",
         "check makes its own queries, and holds the answers to the rules of movement",
         {Group::Edges, Group::Heuristic, Group::Order, Group::Budget}},
        {{Check}, "up nodes join climb gap", "check sends maps of cells, and no graphs"},
    };
    if (command != Window && helpGroup == "Window")
        return "it is for the window, which a command does not open";
    for (const Rule& rule : kRules)
        if (std::ranges::count(rule.commands, command) > 0 &&
            isListed(flag, helpGroup, rule.flags, rule.groups))
            return rule.reason;
    return {};
}

/// With --map, the flags for reading and for tiles are for that level, as if it were solved.
bool isForLevel(std::string_view flag, std::string_view helpGroup) {
    return helpGroup == "Reading" || isInGroup(flag, OptionGroup::Tiles);
}

struct UnusedFlagRule {
    std::string_view flags;
    std::string_view reason;
    bool (*applies)(const FlagContext&);
    std::vector<OptionGroup> groups = {};
};

/// The flags that an input or an output does not use. The first rule that applies gives the
/// reason. What a world or another option does not use is in each option's own entry.
const std::vector<UnusedFlagRule>& unusedFlagRules() {
    using enum Command;
    using Context = const FlagContext&;
    using Group = OptionGroup;
    const std::vector notInMaps = {Group::Layout,    Group::Edges,     Group::Movement,
                                   Group::Algorithm, Group::Heuristic, Group::Order,
                                   Group::Budget};
    static const std::vector<UnusedFlagRule> kRules = {
        // Flags that what the command writes does not use.
        {"save-unit", "only a scene keeps units",
         [](Context c) { return !c.writesScene() && !c.is(Window); }},
        {"memory-budget", "this command makes no tables and keeps no recording",
         [](Context c) { return c.is(Convert) && !c.writesCode(); }},
        {"complete", "it is for code, in a .hpp, .cs, .gd, .js, .mjs or .py file",
         [](Context c) { return c.is(Tune) ? !c.run.has("code") : !c.writesCode(); }},
        {"start goal", "the code works for any start and goal",
         [](Context c) { return c.writesCode(); }},
        {"start goal origin preset",
         "this format holds only the map; a .json scene holds the search too",
         [](Context c) { return c.writesMap() && !c.writesText(); }, notInMaps},
        {"", "text holds only the map, the start and the goal; a .json scene holds the search too",
         [](Context c) { return c.writesText(); }, notInMaps},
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
        {"",
         "no map file is read",
         [](Context c) { return c.is(Check) && c.reads(FileFormat::None); },
         {Group::Tiles}},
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
        {"up", "it is for graphs", [](Context c) { return c.input.world.hasGrid(); }},
        {"queries seed", "the file lists its own queries; --every runs fewer of them",
         [](Context c) { return c.input.listsQueries && !c.is(Check); }},
        {"search", "no trace is opened",
         [](Context c) { return !c.reads(FileFormat::Trace) && !c.run.has("follow"); }},
        {"",
         "the recorded search is shown as it ran",
         [](Context c) { return c.onlyReplays(); },
         {Group::Heuristic, Group::Budget}},

        // Flags that other flags override.
        {"max-landmarks", "Dijkstra's algorithm and breadth-first search use no heuristic",
         [](Context c) {
             return std::ranges::none_of(c.possibleSearches(), &SearchOptions::usesHeuristic);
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

/// Empty if the flag has an effect.
std::string whyFlagIsUnused(std::string_view flag, std::string_view helpGroup,
                            const FlagContext& context) {
    if (const auto reason = whyCommandIgnores(context.run.command, flag, helpGroup);
        !reason.empty())
        return std::string(reason);
    for (const UnusedFlagRule& rule : unusedFlagRules())
        if (isListed(flag, helpGroup, rule.flags, rule.groups) && rule.applies(context))
            return std::string(rule.reason);
    const OptionSpec* spec = findOption(flag);
    return spec != nullptr ? context.whyUnused(*spec) : "";
}

} // namespace

InputFacts factsOf(const Document& document, const Reading& reading, const Overrides& overrides) {
    const Scene& scene = document.scene;
    InputFacts facts{reading.format, reading.ignoresWallNumber, scene.listsQueries(), {}};
    facts.world = scene.world();
    facts.terrain = scene.grid.data().summary();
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

bool canUseFlag(Command command, std::string_view flag, std::string_view helpGroup) {
    const bool readsLevel = command == Command::Audit || command == Command::Profile;
    return whyCommandIgnores(readsLevel && isForLevel(flag, helpGroup) ? Command::Solve : command,
                             flag, helpGroup)
        .empty();
}

std::vector<std::string> unusedFlagWarnings(const Invocation& invocation) {
    Invocation ofLevel{Command::Solve, invocation.flags, {}, {}};
    if (invocation.level) ofLevel.inputs = {*invocation.level};
    std::vector<std::string> warnings;
    for (const auto& [flag, group] : invocation.flags) {
        const Invocation& run = invocation.level && isForLevel(flag, group) ? ofLevel : invocation;
        std::string reason;
        for (const InputFacts& input : run.inputs) {
            reason = whyFlagIsUnused(flag, group, {run, input});
            if (reason.empty()) break;
        }
        if (!reason.empty()) warnings.push_back(concat("--", flag, " has no effect: ", reason));
    }
    return warnings;
}

} // namespace pathscope::app
