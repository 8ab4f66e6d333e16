#include "app/cli/flags.hpp"
#include "app/cli/help_page.hpp"
#include "app/cli/unused_flags.hpp"
#include "app/formats/formula.hpp"
#include "app/formats/tile_report.hpp"
#include "app/window/window.hpp"
#include "pathscope/workbench/detail/preset_caveats.hpp"

#include "app/formats/traces/trace_level.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <ostream>

namespace pathscope::app {

namespace {

/// A file's name may hold control characters, which would break the line or steer the terminal.
std::string asOneLine(std::string text) {
    std::ranges::replace_if(text, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return text;
}

/// Declares the commands and their flags, and runs the command that was typed.
class CommandLine {
public:
    CommandLine(std::ostream& out, std::ostream& errors) : out_(out), errors_(errors) {
        common_.noteInput = [this](const Document& document, const Reading& reading) {
            InputFacts& facts =
                invocation_.inputs.emplace_back(factsOf(document, reading, common_.overrides));
            // Only the window runs a scene's comparisons.
            if (invocation_.command != Command::Window) facts.searches.resize(1);
        };
        common_.warn = std::bind_front(&CommandLine::warn, this);
        common_.tellReading = std::bind_front(&CommandLine::noteReading, this);
        program_.set_version_flag("--version", "pathscope " PATHSCOPE_VERSION);
        program_.formatter(std::make_shared<HelpPage>(Command::Window));
        // Newer versions of CLI11 spell this group in capitals.
        program_.option_defaults()->group("Options");
        program_.require_subcommand(0, 1);

        CLI::App& solve = addCommand(Command::Solve, "solve", "Find one path.", "MAP",
                                     [this] { return runSolve(common_, solve_, out_); });
        solve.add_flag("--details", solve_.details,
                       "Add the order of expansion, and each cell's G, H, F and parent.");
        solve.add_flag("--smooth", solve_.smooth,
                       "Add the path's corners, after cutting every one that the agent can.");
        addPath(solve, "--trace", "F.jsonl", "Write the search as a trace.", solve_.trace);
        addPath(solve, "--posthoc", "F.trace.json",
                "Write it for the Posthoc visualizer, with a .map beside it.", solve_.posthoc);
        solve.footer("Example:\n  pathscope solve level.txt --start 0,0 --goal 9,4 --preset godot");

        CLI::App& bench = addCommand(Command::Bench, "bench",
                                     "Time many queries, from .scen files or at random on maps.",
                                     "FILE...", [this] { return runBench(common_, bench_, out_); });
        addBenchFlags(bench, bench_);
        bench.footer(
            "Example:\n  pathscope bench level.txt --queries 500 --weight 1.2 --max-excess 5");

        CLI::App& diagnose =
            addCommand(Command::Diagnose, "diagnose",
                       "Say why a path is wrong or a search slow, and what to change.", "MAP",
                       [this] { return runDiagnose(common_, diagnose_, out_); });
        addDiagnoseFlags(diagnose, diagnose_);
        diagnose.footer("Example:\n  pathscope diagnose level.txt --heuristic manhattan");

        CLI::App& tune =
            addCommand(Command::Tune, "tune",
                       "Find the algorithm, heuristic and weight that are fastest on a level.",
                       "FILE...", [this] { return runTune(common_, tune_, out_); });
        addTuneFlags(tune, tune_);
        tune.footer("Example:\n  pathscope tune level.txt --max-excess 2 --code Tuned.cs");

        CLI::App& audit = addCommand(Command::Audit, "audit",
                                     "Find the bugs in your own search, from its trace. Search "
                                     "flags replace the rules in its headers.",
                                     "TRACE", [this] { return runAudit(common_, audit_, out_); });
        addAuditFlags(audit, audit_);
        audit.footer("Example:\n  pathscope audit game.jsonl");

        CLI::App& check = addCommand(
            Command::Check, "check",
            "Test your own pathfinder, and get the smallest map on which it is wrong. Rules that "
            "no flag gives are found by asking it.",
            "PROGRAM", [this] { return runCheck(common_, check_, out_); });
        addCheckFlags(check, check_, common_);
        check.footer(kCheckFooter);

        CLI::App& profile =
            addCommand(Command::Profile, "profile",
                       "Say which frames of a play session hitched, which searches did it, and "
                       "what to change.",
                       "TRACE", [this] { return runProfile(common_, profile_, out_); });
        addProfileFlags(profile, profile_);
        profile.footer("Example:\n  pathscope profile game.jsonl --frame-budget 2 --max-frame 8");

        CLI::App& convert =
            addCommand(Command::Convert, "convert", "Write a map in another format.", "MAP",
                       [this] { return runConvert(common_, invocation_.convert, out_); });
        addPath(convert, "OUT", "",
                "A .txt, .csv, .map or .png file; a .graph.json graph; a .json scene; code as "
                ".hpp, .cs, .gd, .js, .mjs or .py; an .html page; - for text on standard output; "
                "or the word link.",
                invocation_.convert.target)
            ->required();
        convert.add_flag("--complete", invocation_.convert.isComplete,
                         "For code: write a whole pathfinder, not only the heuristic.");
        convert
            .add_option("--page", invocation_.convert.page,
                        "The file or address of pathscope.html, for a page or a link.")
            ->type_name("PLACE");
        convert.footer("Example:\n  pathscope convert level.tmx level.csv --layer Walls");

        for (CLI::App* command : {&bench, &tune, &audit, &profile, &convert})
            addLevelFlag(*command);

        addPath(program_, "FILE", "", "A map, graph, scene or trace to open in the window.",
                window_.file);
        addWindowFlags(program_, window_, common_.overrides);
        addLevelFlag(program_);
        addSearchFlags(program_, common_);
        addFileFlags(program_, common_);
        program_
            .add_option("--list", list_,
                        "Print every cause of a finding, or every key.\ncauses, keys")
            ->type_name("NAME")
            ->check(CLI::IsMember({"causes", "keys"}).description(""));
        program_.footer(kExamples);
    }

    Result<ExitStatus> run(std::vector<std::string> arguments) {
        // The parser would take a word such as [a,b] apart, so it never sees a program's own.
        std::vector<std::string> program;
        if (const auto dashes = std::ranges::find(arguments, "--");
            dashes != arguments.end() && std::find(arguments.begin(), dashes, "check") != dashes) {
            program.assign(dashes + 1, arguments.end());
            arguments.erase(dashes, arguments.end());
        }
        try {
            std::ranges::reverse(arguments);
            program_.parse(std::move(arguments));
        } catch (const CLI::Success& request) {
            program_.exit(request, out_, out_);
            return ExitStatus::Done;
        } catch (const CLI::ParseError& error) {
            return Error{error.what()};
        }
        if (!list_.empty()) {
            out_ << (list_ == "causes" ? listOfCauses() : listOfKeys());
            return ExitStatus::Done;
        }
        if (invocation_.command == Command::Check && (program.empty() || !check_.command.empty()))
            return Error{"name the program after --, as in: pathscope check -- python3 astar.py"};
        check_.command = std::move(program);
        // Search flags are checked before any file is read, so that a typo is reported at once.
        // Only the file can tell whether a landmark's place or a unit's name is valid.
        Settings settings = common_.overrides.settings;
        for (Setting& setting : settings) {
            if (setting.name == "landmark-cells") setting.value = "auto";
            if (setting.name == "unit") setting.value = "none";
        }
        if (const auto options = withSettings(optionsWithFormulas(), settings); !options)
            return options.error();
        noteTypedFlags(program_);
        for (const CLI::App* command : program_.get_subcommands()) noteTypedFlags(*command);
        if (auto loaded = level_.empty() ? Result<void>() : loadLevel(); !loaded)
            return loaded.error();
        return runner_ ? runCommand() : openWindow();
    }

private:
    using Runner = std::function<Result<ExitStatus>()>;

    CLI::App& addCommand(Command command, const std::string& name, const std::string& help,
                         const std::string& input, const Runner& runner) {
        CLI::App& parser = *program_.add_subcommand(name, help);
        parser.formatter(std::make_shared<HelpPage>(command));
        const bool takesSeveral = command == Command::Bench || command == Command::Tune;
        if (command == Command::Check)
            parser.add_option(input, check_.command, "The program, and its arguments.")
                ->type_name("");
        else
            parser.add_option(std::string(trim(input, ".")), common_.files, "The input.")
                ->required()
                ->type_name("")
                ->expected(1, takesSeveral ? -1 : 1)
                ->allow_extra_args(takesSeveral);
        parser.callback([this, command, runner] {
            invocation_.command = command;
            runner_ = runner;
        });
        addSearchFlags(parser, common_);
        addFileFlags(parser, common_);
        return parser;
    }

    void addLevelFlag(CLI::App& command) {
        addPath(command, "--map", "FILE",
                "The level of a trace: its map or navmesh, unless the trace has one, and its art.",
                level_);
    }

    /// Reads the level of --map. The flags for reading and for tiles are for it, not for the trace.
    Result<void> loadLevel() {
        std::vector<FilePath> traces(common_.files.begin(), common_.files.end());
        if (!runner_ && window_.file.empty()) return Error{"--map needs a trace to go with"};
        if (!runner_ && !window_.follow) traces = {window_.file};
        for (const FilePath& trace : traces)
            if (std::error_code ignored;
                std::filesystem::is_regular_file(trace, ignored) && !isTraceFile(trace))
                return errorInFile(trace, {"--map is for a trace, and this file is not one"});

        const auto isForTiles = [](const Setting& setting) {
            return isInGroup(setting.name, OptionGroup::Tiles);
        };
        Overrides tiles;
        // The trace may have its own map, and then no tile's meaning is needed.
        tiles.mayAsk = true;
        std::ranges::copy_if(common_.overrides.settings, std::back_inserter(tiles.settings),
                             isForTiles);
        std::erase_if(common_.overrides.settings, isForTiles);

        LoadOptions options = common_.load;
        options.wantsArt = !runner_ || invocation_.command == Command::Convert;
        Reading reading;
        auto document = loadMap(level_, options, &reading);
        if (!document) return Error{"--map: " + document.error().message};
        invocation_.level = factsOf(*document, reading, tiles);
        if (auto applied = applyOverrides(*document, tiles); !applied) return applied;
        noteReading(document->scene, reading);
        // A level that has been turned no longer lies as its pixels do.
        if (!options.reorientations.empty()) reading.cellSize.reset();
        document->scene.recording.reset();
        common_.load.traceLevel = std::make_shared<TraceLevel>(
            TraceLevel{std::move(document->scene), reading.cellSize, reading.files});
        return {};
    }

    void noteTypedFlags(const CLI::App& parser) {
        for (const CLI::Option* option : parser.get_options())
            if (option->count() > 0 && !option->get_lnames().empty())
                invocation_.flags.emplace(option->get_lnames().front(), option->get_group());
    }

    void warn(std::string_view message) { errors_ << "pathscope: warning: " << message << '\n'; }
    void noteReading(const Scene& scene, const Reading& reading) {
        const std::string table = describeTileTable(scene);
        if (reading.isWorthTelling || !table.empty())
            readingNotes_.push_back(
                concat("note: ", scene.name, ": ", trim(concat(reading.summary, ' ', table))));
        for (const std::string& warning : tileTableWarnings(scene))
            readingNotes_.push_back("warning: " + warning);
        // solve and diagnose put this in their answers.
        if (invocation_.command != Command::Solve && invocation_.command != Command::Diagnose &&
            invocation_.has("preset"))
            if (const std::string caveat = presetCaveatsOnMap(
                    scene, scene.options, presetInUse(scene.options, common_.overrides.settings));
                !caveat.empty())
                readingNotes_.push_back("note: " + caveat);
    }

    void warnOfUnusedFlags() {
        for (const std::string& warning : unusedFlagWarnings(invocation_)) warn(warning);
    }

    /// Warnings come last, when every input is known, and an error stays the only line.
    Result<ExitStatus> runCommand() {
        auto status = runner_();
        if (!status) return status;
        const Command command = invocation_.command;
        if (command == Command::Audit || command == Command::Profile ||
            (command == Command::Check && invocation_.inputs.empty()))
            invocation_.inputs = {factsOf({}, {}, common_.overrides)};
        for (const std::string& note : readingNotes_)
            errors_ << "pathscope: " << asOneLine(note) << '\n';
        warnOfUnusedFlags();
        if ((command == Command::Solve || command == Command::Diagnose) &&
            invocation_.inputs.front().format == FileFormat::Trace)
            warn(kOwnSearchNote);
        return status;
    }

    Result<void> checkWindowInput(const Document& document, const Reading& reading) {
        // A trace that is followed has not been read yet.
        const std::vector<FilePath> inputs =
            window_.follow ? common_.withLevelFiles({window_.file}) : reading.files;
        if (auto safe = checkOutputs({{"--screenshot", window_.screenshot}, {"--gif", window_.gif}},
                                     inputs);
            !safe)
            return safe;
        common_.noteInput(document, reading);
        warnOfUnusedFlags();
        return {};
    }

    Result<ExitStatus> openWindow() {
        window_.checkInput = std::bind_front(&CommandLine::checkWindowInput, this);
        window_.load = common_.load;
        window_.memory = common_.memory;
        window_.overrides = common_.overrides;
        window_.json = common_.json;
        const auto report = runWindow(window_);
        if (!report) return report.error();
        out_ << *report;
        return ExitStatus::Done;
    }

    std::ostream& out_;
    std::ostream& errors_;
    CLI::App program_{
        "The debugger and profiler for game pathfinding. Without a command it opens the window.",
        "pathscope"};
    Runner runner_;
    Invocation invocation_;
    std::vector<std::string> readingNotes_;
    CommonArguments common_;
    FilePath level_;
    std::string list_;
    WindowOptions window_;
    SolveArguments solve_;
    BenchArguments bench_;
    TuneArguments tune_;
    DiagnoseArguments diagnose_;
    AuditArguments audit_;
    CheckArguments check_;
    ProfileArguments profile_;
};

} // namespace

ExitStatus runCommandLine(std::vector<std::string> arguments, std::ostream& out,
                          std::ostream& errors) {
    Error error;
    try {
        const auto status = CommandLine(out, errors).run(std::move(arguments));
        if (status && out.flush()) return *status;
        error = status ? Error{"cannot write the output"} : status.error();
    } catch (const std::bad_alloc&) {
        error = {"there is not enough memory"};
    } catch (const std::exception& exception) {
        error = {exception.what()};
    }
    errors << "pathscope: " << asOneLine(error.message) << '\n';
    return ExitStatus::BadInput;
}

} // namespace pathscope::app
