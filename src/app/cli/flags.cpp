#include "app/cli/flags.hpp"

#include "pathscope/search/detail/options/settings.hpp"

#include "app/formats/levels/graph_json.hpp"
#include "app/formats/levels/obj_navmesh.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"

namespace pathscope::app {

namespace {

constexpr std::uint64_t kMaxFlagInteger = std::numeric_limits<std::int64_t>::max();

Result<double> parsePercent(std::string_view text) {
    const auto number = parseNumber(trim(text, " %"));
    if (!number || *number < 0) return Error{inQuotes(text) + " is not a percentage of 0 or more"};
    return *number;
}

/// What a place means is known only once the map has been read.
Result<std::string> keepPlace(std::string_view text) { return std::string(text); }

Result<std::uint64_t> parseTableMemory(std::string_view text) {
    const double mebibytes = parseNumber(text).value_or(-1);
    if (mebibytes < 0 || mebibytes > 1e6)
        return Error{inQuotes(text) + " is not a number of MiB from 0 to 1000000"};
    return static_cast<std::uint64_t>(mebibytes * 1024 * 1024);
}

Result<MemoryBudget> parseMemoryBudget(std::string_view text) {
    // The upper limit keeps a recording's events within 31 bits.
    const std::int64_t mebibytes = parseInteger(text).value_or(0);
    if (mebibytes < 1 || mebibytes > 32'768)
        return Error{inQuotes(text) + " is not a number of MiB from 1 to 32768"};
    return MemoryBudget{static_cast<std::uint64_t>(mebibytes) << 20U};
}

} // namespace

Result<double> parseMilliseconds(std::string_view text) {
    if (const auto number = parseNumber(text); number && *number >= 1e-6) return *number;
    return Error{inQuotes(text) + " is not a number of milliseconds above 0"};
}

std::string choiceNames(std::span<const Choice> choices) {
    std::vector<std::string_view> names;
    for (const Choice& choice : choices) names.push_back(choice.name);
    return join(names, ", ");
}

CLI::Option* addFlag(CLI::App& command, const std::string& name, const std::string& placeholder,
                     const std::string& help,
                     const std::function<Result<void>(std::string_view)>& parse) {
    const auto store = [name, parse](const std::string& text) {
        if (const auto stored = parse(text); !stored)
            throw CLI::ValidationError(name, stored.error().message);
    };
    return command.add_option_function<std::string>(name, store, help)
        ->type_name(placeholder)
        ->take_last();
}

CLI::Option* addPath(CLI::App& command, const std::string& name, const std::string& placeholder,
                     const std::string& help, FilePath& target) {
    return addFlag(command, name, placeholder, help,
                   storeIn(target, [](std::string_view text) -> Result<FilePath> {
                       if (text.empty()) return Error{"the file name is empty"};
                       return FilePath(text);
                   }));
}

void addFileFlags(CLI::App& command, CommonArguments& common) {
    command.add_flag("--json", common.json, "Print one JSON object instead of text.");
    addFlag(command, "--memory-budget", "MIB",
            "Limits recordings, ground truth and threads. Default: 4096.",
            storeIn(common.memory, parseMemoryBudget));
    addFlag(command, "--wall", "N",
            "The number that means wall in a map of numbers; 0 is then free. Default: 0.",
            storeIn(common.load.text.wall,
                    [](std::string_view text) -> Result<double> {
                        if (const auto number = parseNumber(text)) return *number;
                        return Error{inQuotes(text) + " is not a number"};
                    }))
        ->group("Reading");
    addInteger(command, "--width", "Fold one long string of cells into rows of this length.",
               common.load.text.width, 1, kMaxGridSide)
        ->group("Reading");
    command
        .add_option("--layer", common.load.layers,
                    "A wall layer of a Tiled or LDtk map. Repeatable.")
        ->type_name("NAME")
        ->allow_extra_args(false)
        ->group("Reading");
    command.add_option("--level", common.load.level, "The level of an LDtk project.")
        ->type_name("NAME")
        ->take_last()
        ->group("Reading");
    addInteger(command, "--pixels-per-cell", "The side of a cell in an image. Default: 1.",
               common.load.pixelsPerCell, 1, kMaxGridSide)
        ->group("Reading");
    addFlag(command, "--gray-cost", "COST",
            "Read an image's grays as terrain, from 1 for white to this for the darkest.",
            storeIn(common.load.grayCost, parseCost))
        ->group("Reading");
    addChoice<UpAxis>(command, "--up",
                      "The axis of a graph that points at you, who see it from above.", kUpAxes,
                      [&common](UpAxis axis) { common.load.up = axis; })
        ->group("Reading");
    addChoice<NavmeshNodes>(
        command, "--nodes", "Where the nodes of an .obj navmesh sit. Default: centers.",
        kNavmeshNodeChoices, [&common](NavmeshNodes nodes) { common.load.navmesh.nodes = nodes; });
    command.get_option("--nodes")->group("Reading");
    addChoice<NavmeshJoin>(
        command, "--join", "Which sides of an .obj navmesh are joined. Default: sides.",
        kNavmeshJoinChoices, [&common](NavmeshJoin join) { common.load.navmesh.join = join; })
        ->group("Reading");
    addFlag(command, "--climb", "HEIGHT",
            "The highest step across which two faces of an .obj navmesh are joined. Default: 0.",
            storeIn(common.load.navmesh.climb, parseLength))
        ->group("Reading");
    addFlag(command, "--gap", "WIDTH",
            "The widest gap across which they are joined. Default: 0, or 0.25 with --join godot.",
            storeIn(common.load.navmesh.gap, parseLength))
        ->group("Reading");
    for (const Reorientation how : kReorientations) {
        const Choice& choice = kReorientationChoices[static_cast<std::size_t>(how)];
        command
            .add_flag_callback(
                concat("--", choice.name),
                [&common, how] { common.load.reorientations.push_back(how); },
                concat(choice.label, ". ", choice.help))
            ->group("Reading");
    }
}

void addSearchFlags(CLI::App& command, CommonArguments& common) {
    addFlag(command, "--start", "X,Y",
            "Where the search starts: column, then row; or the id of a node.",
            storeIn(common.overrides.start, keepPlace))
        ->group("Search");
    addFlag(command, "--goal", "X,Y", "Where it ends.", storeIn(common.overrides.goal, keepPlace))
        ->group("Search");
    const auto addSetting = [&](std::string_view name, const std::string& placeholder,
                                const std::string& help) {
        addFlag(command, concat("--", name), placeholder, help,
                [&common, name](std::string_view text) {
                    common.overrides.settings.push_back({std::string(name), std::string(text)});
                    return Result<void>();
                })
            ->group("Search");
    };
    addSetting("preset", "NAME",
               "The rules of an engine or a tutorial; other flags win over it.\n" +
                   choiceNames(presetChoices()));
    for (const OptionSpec& spec : optionTable()) {
        if (spec.kind == OptionKind::Switch) {
            const auto store = [&common, &spec](std::int64_t count) {
                common.overrides.settings.push_back(
                    {std::string(spec.name), count > 0 ? "true" : "false"});
            };
            command.add_flag_function(concat("--", spec.name), store, spec.help)->group("Search");
        } else if (spec.isRepeatable) {
            const auto store = [&common, &spec](const std::vector<std::string>& values) {
                for (const std::string& value : values)
                    common.overrides.settings.push_back({std::string(spec.name), value});
            };
            command
                .add_option_function<std::vector<std::string>>(concat("--", spec.name), store,
                                                               spec.help)
                ->type_name(std::string(spec.placeholder))
                ->allow_extra_args(false)
                ->group("Search");
        } else if (spec.kind == OptionKind::Choice) {
            addSetting(spec.name, "NAME", concat(spec.help, '\n', choiceNames(spec.choices)));
        } else {
            const std::string usual = isInGroup(spec.name, OptionGroup::Tiles) ? "" : spec.get({});
            addSetting(spec.name, std::string(spec.placeholder),
                       concat(spec.help, usual.empty() ? "" : "\nDefault: ", usual));
        }
    }
}

void addBatchFlags(CLI::App& command, BatchArguments& arguments) {
    constexpr std::size_t kMaxQueries = 10'000'000;

    addInteger(command, "--queries", "How many random queries to run on a map. Default: 1000.",
               arguments.queries, std::size_t{1}, kMaxQueries)
        ->each([&arguments](const std::string& /*text*/) { arguments.asksForRandom = true; });
    addInteger(command, "--seed", "Chooses the random queries. Default: 1.", arguments.seed,
               std::uint64_t{0}, kMaxFlagInteger)
        ->each([&arguments](const std::string& /*text*/) { arguments.asksForRandom = true; });
    addInteger(command, "--every", "Run only queries 0, N, 2N and so on of each file.",
               arguments.every, std::size_t{1}, kMaxQueries);
    addInteger(command, "--threads", "Default: all cores, as far as the memory budget allows.",
               arguments.threads, 1U, 1024U);
}

void addTuneFlags(CLI::App& command, TuneArguments& arguments) {
    TuningRequest& request = arguments.request;
    // A few marked queries are too few to tune on.
    arguments.batch.asksForRandom = true;
    addFlag(command, "--max-excess", "PERCENT",
            "How much longer than the shortest the worst path may be. Default: 0.",
            storeIn(request.maxExcess, parsePercent));
    command.add_flag(
        "--observed", request.acceptsObserved,
        "Let a setting win that keeps the limit on the queries run, without a guarantee.");
    addChoice<WorkMeasure>(command, "--work", "What to make least. Default: expansions.",
                           kWorkMeasures,
                           [&request](WorkMeasure measure) { request.measure = measure; });
    addInteger(command, "--max-landmarks", "The most landmarks to try; 0 for none. Default: 32.",
               request.maxLandmarks, 0, kMaxLandmarks);
    command.add_flag(
        "--any-algorithm", request.anyAlgorithm,
        "Let jump point search or bidirectional A* be the best, and not only the fastest.");
    addFlag(command, "--max-table-memory", "MIB", "The most that a setting's tables may take.",
            storeIn(request.maxTableBytes, parseTableMemory));
    command.add_flag("--complete", arguments.isComplete, "With --code: write a whole pathfinder.");
    addPath(
        command, "--code", "FILE",
        "Write a .hpp, .cs, .gd, .js, .mjs or .py file, with the setting that is fastest there.",
        arguments.code);
    addBatchFlags(command, arguments.batch);
}

void addBenchFlags(CLI::App& command, BenchArguments& arguments) {
    addBatchFlags(command, arguments.batch);
    addPath(command, "--csv", "FILE", "Write a row for each query.", arguments.csv);
    addFlag(command, "--max-excess", "PERCENT",
            "Fail if any path is more than this over the shortest.",
            storeIn(arguments.maxExcess, parsePercent));
    addInteger(command, "--max-expanded", "Fail if any query expands more cells.",
               arguments.maxExpanded, std::uint64_t{0}, kMaxFlagInteger);
}

namespace {

Result<std::int64_t> parseFrames(std::string_view text) {
    if (const auto frames = parseInteger(text); frames >= 1 && frames <= 1'000'000'000)
        return *frames;
    return Error{inQuotes(text) + " is not a number of frames from 1 to 1000000000"};
}

void addToleranceFlags(CLI::App& command, Tolerances& tolerances) {
    addFlag(command, "--max-excess", "PERCENT",
            "Accept paths that are this much longer than the shortest.",
            storeIn(tolerances.maxExcess, parsePercent));
    addFlag(command, "--stuck-frames", "N",
            "An agent that gets no further along its path for this long is stuck. Default: 120.",
            storeIn(tolerances.stuckFrames, parseFrames));
}

} // namespace

void addAuditFlags(CLI::App& command, AuditArguments& arguments) {
    addPath(command, "--minimize", "OUT.jsonl",
            "Write the smallest search that shows the first cause.", arguments.minimize);
    addToleranceFlags(command, arguments.tolerances);
}

void addCheckFlags(CLI::App& command, CheckArguments& arguments, CommonArguments& common) {
    CheckOptions& options = arguments.options;
    command.add_flag("--terrain", options.hasTerrain, "Put costs from 2 to 9 on the maps.");
    addFlag(command, "--map", "FILE", "Ask about this level, in place of generated maps.",
            [&common](std::string_view file) {
                common.files = {std::string(file)};
                return Result<void>();
            });
    addInteger(command, "--queries", "How many queries to ask. Default: 1000.", options.queries,
               std::uint64_t{1}, std::uint64_t{10'000'000});
    addInteger(command, "--seed", "Chooses the maps and the queries. Default: 1.", options.seed,
               std::uint64_t{0}, kMaxFlagInteger);
    addFlag(command, "--timeout", "SECONDS", "How long one answer may take. Default: 5.",
            storeIn(arguments.timeout, [](std::string_view text) -> Result<double> {
                const double seconds = parseNumber(text).value_or(0);
                if (seconds > 0 && seconds <= 86'400) return seconds;
                return Error{inQuotes(text) + " is not a number of seconds above 0, up to 86400"};
            }));
    addFlag(command, "--max-excess", "PERCENT",
            "Accept paths that are this much longer than the shortest.",
            storeIn(options.maxExcess, parsePercent));
    addPath(command, "--minimize", "OUT.jsonl", "Write the smallest case as a trace.",
            arguments.minimize);
    addPath(command, "--junit", "F.xml", "Write the result for a CI server.", arguments.junit);
}

void addProfileFlags(CLI::App& command, ProfileArguments& arguments) {
    addFlag(command, "--frame-budget", "MS",
            "The time for pathfinding in each frame of your game. Default: 1.",
            storeIn(arguments.frameBudget, parseMilliseconds));
    addFlag(command, "--max-frame", "MS",
            "Fail if pathfinding takes longer than this in any frame.",
            storeIn(arguments.maxFrame, parseMilliseconds));
    addPath(command, "--chrome-trace", "F.json", "Write the session for Perfetto.",
            arguments.chromeTrace);
    addPath(command, "--against", "TRACE", "Show what changed from the first trace to this one.",
            arguments.against);
    addToleranceFlags(command, arguments.tolerances);
}

void addDiagnoseFlags(CLI::App& command, DiagnoseArguments& arguments) {
    addFlag(command, "--frame-budget", "MS",
            "The time for pathfinding in each frame of your game. Default: 1.",
            storeIn(arguments.frameBudget, parseMilliseconds));
    addFlag(command, "--through", "X,Y", "Ask why the path does not go through this cell or node.",
            storeIn(arguments.through, keepPlace));
}

} // namespace pathscope::app
