#include "app/cli/commands.hpp"
#include "app/formats/json.hpp"
#include "app/formats/traces/posthoc.hpp"
#include "pathscope/analysis/detail/navmesh/seam_finding.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/spaces/legs.hpp"
#include "pathscope/search/smoothing.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"
#include "pathscope/workbench/detail/wording.hpp"

#include <fmt/format.h>

#include "app/cli/navmesh_report.hpp"
#include "app/formats/levels/graph_json.hpp"
#include "app/formats/places.hpp"
#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include <algorithm>
#include <ostream>

namespace pathscope::app {

namespace {

struct Solution {
    const Scene& scene;
    SearchResult result;
    /// The trace is empty unless a flag needed the search's events.
    const Trace& trace;
    std::optional<Path> smoothed;
    const Landmarks* landmarks;
    std::string caveat;

    Path expansionOrder() const {
        Path order;
        for (Step step = 1; step <= result.expanded; ++step) order.push_back(trace.takenAt(step));
        return order;
    }

    /// The cells that were opened, sorted by column and then by row as the user numbers them. The
    /// nodes
    /// of a graph are in the file's order.
    Path seenCells() const {
        Path cells;
        for (OpenId id = 0; id < trace.opensThrough(trace.steps()); ++id)
            if (trace.previousOpen(id) == kNoOpen) cells.push_back(trace.cellOf(id));
        const World world = scene.world();
        std::ranges::sort(cells, {}, [&](Cell cell) {
            return world.hasGrid() ? std::pair(cell.x, world.coordinates().toUser(cell).y)
                                   : std::pair(cell.y, cell.x);
        });
        return cells;
    }
};

Json costsJson(const CellInfo& info, const World& names) {
    return {{"g", jsonNumber(info.g)},
            {"h", jsonNumber(info.h)},
            {"f", jsonNumber(info.f)},
            {"parent", info.parent ? cellJson(names, *info.parent) : Json()}};
}

Json seenCellJson(const Trace& trace, Cell cell, const World& names) {
    Json json = {{"cell", cellJson(names, cell)}};
    json.update(costsJson(trace.inspect(cell, trace.steps()), names));
    if (!trace.header().hasHeadings) return json;
    for (const OpenId entry : trace.entriesAt(cell, trace.opensThrough(trace.steps()))) {
        const Heading heading = trace.headingOf(entry);
        Json state = {{"heading", heading ? Json(kDirectionNames[indexOf(*heading)]) : Json()}};
        state.update(costsJson(trace.infoOf(entry, trace.steps()), names));
        json["headings"].push_back(std::move(state));
    }
    return json;
}

/// Says why, if a straight line between two cells of a path means nothing in this world.
Result<void> checkSmoothing(const Scene& scene) {
    if (!scene.world().hasGrid())
        return Error{
            "--smooth needs square cells, and a graph does not say what lies between its nodes"};
    if (scene.world().hasHexes()) return Error{"--smooth needs square cells, and these are hexes"};
    if (!scene.options.edges.empty())
        return Error{
            "--smooth cannot honor edges: a straight line could cross a thin wall or skip a link"};
    return {};
}

/// Why a path that was found may not be the shortest. Empty if it is sure to be.
std::string whyPathMayBeLonger(const Prepared& map) {
    const SearchOptions& options = map.options;
    const GridData& grid = *map.grid;
    // Breadth-first search has a caveat of its own.
    if (promisesShortestPath(options, grid) || options.algorithm == Algorithm::BreadthFirst)
        return {};
    if (options.algorithm == Algorithm::Greedy) return "greedy search ignores the cost so far";
    if (options.stop == StopRule::Opened) return "the search stops as soon as the goal is opened";
    if (forgetsHeadings(options))
        return "with a turn cost, the search keeps only one G for each cell";

    if (options.weight > 1 && provablyConsistentWeight(options, grid) >= 1 - kTolerance)
        return concat("the weight ", options.weight, " lets H overestimate");
    return concat(
        "the heuristic ", optionValue(options, "heuristic"), " can overestimate on this map. ",
        options.weight > 1 ? "--heuristic auto --weight 1" : "--heuristic auto", " is safe");
}

/// Nothing can be proved of a formula, so its path is held against that of a safe search.
std::string noteOnFormula(const Scene& scene, const Prepared& map, double cost) {
    const auto safe = PreparedMap::prepare(scene.grid, shortestPathOptions(map.options, *map.grid));
    if (!safe) return {};
    Search search;
    search.start(*safe, scene.start, scene.goal);
    search.finish();
    const SearchResult shortest = search.result();
    if (!shortest.found() || excessOver(cost, shortest.cost) == 0) return {};
    return concat("This is not the shortest path, which costs ", shortest.cost, '.');
}

std::string noteOnAnswer(const Scene& scene, const Prepared& map, const SearchResult& result,
                         const Settings& typed) {
    std::string note;
    if (result.found() && map.options.chosenHeuristic() == Heuristic::Custom)
        note = noteOnFormula(scene, map, result.cost);
    else if (const std::string doubt = whyPathMayBeLonger(map); result.found() && !doubt.empty())
        note = concat("This may not be the shortest path: ", doubt, '.');
    return std::string(trim(concat(note, ' ', caveatOn(scene, typed))));
}

Json solutionJson(const Solution& solution, bool details) {
    const World names = solution.scene.world();
    const SearchResult& result = solution.result;
    const bool hasPath = !result.path.empty();
    Json json = {
        {"status", statusName(result.status)},
        {"cost", hasPath ? jsonNumber(result.cost) : Json()},
        {"path", hasPath ? cellsJson(names, result.path) : Json()},
        {"expanded", result.expanded},
        {"turns", countTurns(solution.scene.grid.data(), solution.scene.options, result.path)}};
    if (solution.smoothed)
        json["smoothed"] = hasPath ? cellsJson(names, *solution.smoothed) : Json();
    if (!solution.caveat.empty()) json["note"] = solution.caveat;
    if (const Landmarks* landmarks = solution.landmarks)
        json["landmarks"] = {
            {"cells", cellsJson(names, landmarks->cellsAround(solution.scene.start))},
            {"table_bytes", landmarks->bytes()},
            {"preparation_seconds", jsonNumber(landmarks->preparationSeconds())}};
    if (const std::string hint = suggestOrientations(solution.scene, solution.scene.userQuery());
        !hint.empty())
        json["hint"] = trim(hint);
    if (!details) return json;
    json["order"] = cellsJson(names, solution.expansionOrder());
    Json& cells = json["cells"] = Json::array();
    for (const Cell cell : solution.seenCells())
        cells.push_back(seenCellJson(solution.trace, cell, names));
    return json;
}

void printSolution(const Solution& solution, bool details, std::ostream& out) {
    const World names = solution.scene.world();
    const auto listOf = [&](const Path& cells) {
        std::vector<std::string> words;
        for (const Cell cell : cells) words.push_back(placeText(names, cell));
        return join(words, " ");
    };
    out << statusHeadline(solution.result.status) << ". "
        << describeResult(solution.result, solution.scene) << '\n';
    if (!solution.caveat.empty()) out << solution.caveat << '\n';
    if (!solution.result.path.empty()) out << "Path: " << listOf(solution.result.path) << '\n';
    if (solution.smoothed && !solution.smoothed->empty())
        out << "Smoothed: " << listOf(*solution.smoothed) << '\n';
    if (const Landmarks* landmarks = solution.landmarks)
        out << "Landmarks: " << listOf(landmarks->cellsAround(solution.scene.start)) << " ("
            << describeTables(landmarks->bytes(), landmarks->preparationSeconds()) << ")\n";
    if (!details) return;

    constexpr auto kRow = "{:<12}{:>12}{:>12}{:>12}  {}\n";
    out << "Expanded: " << listOf(solution.expansionOrder()) << "\n\n"
        << fmt::format(kRow, names.capitalNoun(), "G", "H", "F", "Parent");
    for (const Cell cell : solution.seenCells()) {
        const CellInfo info = solution.trace.inspect(cell, solution.trace.steps());
        out << fmt::format(kRow, listOf({cell}), formatNumber(info.g), formatNumber(info.h),
                           formatNumber(info.f), info.parent ? listOf({*info.parent}) : "-");
    }
}

/// The .map that --posthoc needs beside its trace, unless it is there already.
Result<std::vector<FileContents>> sideFilesOfSolve(const SolveArguments& arguments,
                                                   const std::vector<Output>& outputs,
                                                   const Scene& scene) {
    std::vector<FileContents> files;
    if (arguments.posthoc.empty()) return files;
    if (!arguments.posthoc.string().ends_with(".trace.json"))
        return Error{
            "--posthoc: the name must end in .trace.json, or Posthoc does not open the file"};
    if (!posthocHasMap(scene)) return files;
    const FilePath mapPath = posthocMapPath(arguments.posthoc);
    for (const Output& output : outputs)
        if (!output.path.empty() && isSameFile(output.path, mapPath))
            return errorInFile(
                mapPath,
                {concat(output.role,
                        " and the map for --posthoc are the same file; choose another name")});
    auto map = posthocMapFile(arguments.posthoc, scene.grid);
    if (!map) return map.error();
    if (*map) files.push_back(std::move(**map));
    return files;
}

} // namespace

Result<ExitStatus> runSolve(const CommonArguments& common, const SolveArguments& arguments,
                            std::ostream& out) {
    const std::vector<Output> outputs = {{"--trace", arguments.trace},
                                         {"--posthoc", arguments.posthoc}};
    const auto document = loadQuery(common, outputs);
    if (!document) return document.error();
    const Scene& scene = document->scene;
    if (auto possible = arguments.smooth ? checkSmoothing(scene) : Result<void>(); !possible)
        return errorInFile(common.files.front(), possible.error());
    auto files = sideFilesOfSolve(arguments, outputs, scene);
    if (!files) return files.error();
    if (const auto left = common.memory.besideTables(scene.grid, scene.options); !left)
        return errorInFile(common.files.front(), left.error());
    const auto map = PreparedMap::prepare(scene.grid, scene.options);
    if (!map) return errorInFile(common.files.front(), map.error());

    Trace trace;
    Search search;
    const bool records =
        arguments.details || !arguments.trace.empty() || !arguments.posthoc.empty();
    const bool hasMemory = !records || trace.reset(traceHeader(*map, scene.start, scene.goal));
    if (!hasMemory || search.start(*map, scene.start, scene.goal,
                                   records ? &trace.log() : nullptr) == Status::OutOfMemory)
        return errorInFile(common.files.front(), {"there is not enough memory to search this map"});
    search.finish();
    if (search.status() == Status::BadEstimate) return Error{"--formula: " + search.problem()};
    trace.catchUp();
    if (!arguments.trace.empty())
        files->push_back({arguments.trace, traceText(recordingOf(trace, scene.grid, scene.options,
                                                                 search.result()))});
    if (!arguments.posthoc.empty())
        files->push_back({arguments.posthoc, posthocText(scene, trace, search.result())});
    if (auto written = writeFiles(*files); !written) return written.error();

    const Solution solution{
        scene,
        search.result(),
        trace,
        arguments.smooth ? std::optional(smoothPath(*map, search.result().path)) : std::nullopt,
        map->data()->landmarks.get(),
        noteOnAnswer(scene, *map->data(), search.result(), common.overrides.settings)};
    const auto meshPaths = findShorterCorridor(*map->data(), solution.result.path, Progress{});
    if (common.json) {
        Json json = solutionJson(solution, arguments.details);
        addNavmeshJson(json, meshPaths, scene.world());
        if (document->trace) json["trace_note"] = kOwnSearchNote;
        out << jsonText(json) << '\n';
    } else {
        printSolution(solution, arguments.details, out);
        printNavmeshPaths(meshPaths, out);
        if (solution.result.status == Status::NoPath)
            if (const auto seam =
                    findDecidingSeam(*map->data(), {scene.start, scene.goal}, Progress{}))
                out << seam->message << '\n';
    }
    return solution.result.found() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
}

} // namespace pathscope::app
