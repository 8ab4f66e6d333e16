#include "app/formats/document.hpp"

#include "app/formats/compression.hpp"
#include "app/formats/formula.hpp"
#include "app/formats/levels/image_map.hpp"
#include "app/formats/levels/ldtk.hpp"
#include "app/formats/levels/movingai_map.hpp"
#include "app/formats/levels/scenario.hpp"
#include "app/formats/levels/tiled/tiled_level.hpp"
#include "app/formats/scene_file.hpp"
#include "app/formats/text_decoder.hpp"
#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"
#include "pathscope/workbench/detail/session/recorded_searches.hpp"

#include "app/formats/levels/graph_json.hpp"
#include "app/formats/levels/obj_navmesh.hpp"
#include "app/formats/places.hpp"
#include "app/formats/sharing/web_page.hpp"
#include "app/formats/tile_report.hpp"
#include "app/formats/traces/trace_file.hpp"
#include "app/formats/traces/trace_level.hpp"
#include "app/formats/traces/trace_stream.hpp"
#include "app/formats/world_rules.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/text/text_level.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include "pathscope/search/detail/spaces/space_regions.hpp"
#include "pathscope/workbench/detail/scene/retile.hpp"
#include <algorithm>
#include <iterator>

namespace pathscope::app {

namespace {

Document documentOf(TextMap map) {
    Document document;
    document.scene.grid = std::move(map.grid);
    document.scene.start = map.start.value_or(Cell{});
    document.scene.goal = map.goal.value_or(Cell{});
    document.hasStart = map.start.has_value();
    document.hasGoal = map.goal.has_value();
    return document;
}

/// Each start that the level marks makes a query with each goal.
Result<Document> documentOf(Result<Level> level, Reading& reading) {
    constexpr std::size_t kMostMarkedQueries = 1000;
    if (!level) return level.error();
    const auto firstOf = [](const std::vector<Cell>& cells) {
        return cells.empty() ? std::nullopt : std::optional(cells.front());
    };
    Document document =
        documentOf(TextMap{std::move(level->grid), firstOf(level->starts), firstOf(level->goals)});
    Scene& scene = document.scene;
    scene.offset = level->offset;
    scene.options.movement.hex = level->hex;
    if (level->tiles) scene.tiles = std::make_shared<TileMap>(*std::move(level->tiles));
    scene.art = std::move(level->art);
    for (const Cell start : level->starts)
        for (std::size_t i = 0;
             i < level->goals.size() && scene.queries.size() < kMostMarkedQueries; ++i)
            scene.queries.push_back({{start, level->goals[i]}, 0, true});
    if (document.hasStart || document.hasGoal)
        reading.summary += concat(" It marks ", countOf(level->starts.size(), "start"), " and ",
                                  countOf(level->goals.size(), "goal"), '.');
    return document;
}

Result<Document> documentOf(Result<Grid> grid) {
    if (!grid) return grid.error();
    return documentOf(TextMap{*std::move(grid), {}, {}});
}

/// What stands in a Markdown code block, as when it was copied from a chat. Lines keep their
/// numbers.
std::string_view withoutCodeFence(std::string_view text) {
    const std::size_t first = text.find('\n', text.find("```"));
    const std::size_t end = text.rfind("```");
    const bool isFenced =
        trim(text).starts_with("```") && trim(text).ends_with("```") && first < end;
    return isFenced ? text.substr(first, end - first) : text;
}

/// An object's first member has a colon, which a C++ or C# initializer does not.
bool isJsonObject(std::string_view text) {
    while (text.starts_with("//") && text.find('\n') != std::string_view::npos)
        text = trim(text.substr(text.find('\n')));
    if (!text.starts_with('{')) return false;
    const std::string_view rest = trim(text.substr(1, 500));
    return rest.starts_with('"') &&
           trim(rest.substr(std::min(rest.find('"', 1), rest.size() - 1) + 1)).starts_with(':');
}

Result<Document> readGraphFile(JsonWithGraph parsed, Reading& reading) {
    reading.format = FileFormat::Graph;
    if (integerOf(parsed.json[kGraphKey]) != kGraphVersion)
        return Error{concat("the graph is of version ", inQuotes(textOf(parsed.json[kGraphKey])),
                            ", and this pathscope reads version ", kGraphVersion)};
    const auto graph = std::move(parsed.graph).finish(parsed.json);
    if (!graph) return graph.error();
    reading.summary = concat("A graph of ", countOf(graph->nodes().size(), "node"), " and ",
                             countOf(graph->edges().size(), "one-way edge"), '.');
    Document document = documentOf(TextMap{Grid::fromGraph(*graph), {}, {}});
    for (const bool isStart : {true, false}) {
        const char* key = isStart ? "start" : "goal";
        if (memberOf(parsed.json, key).is_null()) continue;
        const auto cell = placeFrom(parsed.json, key, document.scene);
        if (!cell) return cell.error();
        (isStart ? document.scene.start : document.scene.goal) = *cell;
        (isStart ? document.hasStart : document.hasGoal) = true;
    }
    return document;
}

Result<Document> readJsonDocument(std::string_view text, const FilePath& folder,
                                  const LoadOptions& options, Reading& reading) {
    auto parsed = parseWithGraph(text);
    if (!parsed) return parsed.error();
    const ParsedJson* json = &parsed->json;
    if (json->contains(kGraphKey)) return readGraphFile(*std::move(parsed), reading);
    if (json->contains(kSceneKey)) {
        reading.format = FileFormat::Scene;
        reading.summary = "A pathscope scene.";
        return readSceneFile(*std::move(parsed));
    }
    if (json->contains("layers"))
        return documentOf(readTiledJson(*json, folder, options, reading), reading);
    if (json->contains("levels") || json->contains("worlds") || json->contains("layerInstances"))
        return documentOf(readLdtk(*json, folder, options, reading), reading);
    if (json->contains("nodes"))
        return Error{concat("this JSON object has \"nodes\"; to open it as a graph, add \"",
                            kGraphKey, "\": ", kGraphVersion)};
    return Error{
        "this JSON object is not a scene, a graph, a Tiled map or an LDtk project; a grid of your "
        "own must be an array alone"};
}

/// `grid` is what the text gave with these options.
bool ignoresWallNumber(std::string_view text, const TextMapOptions& options, const Grid& grid) {
    // Only a map with . or # cells turns the option off, so no other map is read twice.
    if (options.wall == 0 || text.find_first_of(".#") == std::string_view::npos) return false;
    const auto without = readTextMap(text, {0, options.width});
    return without && without->grid == grid;
}

/// The error for a compressed file in which no trace was found.
Error refuseCompressed(std::string_view bytes) {
    std::size_t size = 0;
    const auto unpacked = decompress(bytes, *compressionOf(bytes), kMaxFileBytes,
                                     [&](std::string_view block) { size += block.size(); });
    // A file that was too large to unpack may be sound.
    if (!unpacked && size < kMaxFileBytes / 2) return unpacked.error();
    return {"this is compressed, and only a trace in a file is read that way; unpack it first"};
}

Result<Document> readAnyFormat(std::string_view bytes, const FilePath& folder,
                               const LoadOptions& options, Reading& reading) {
    if (isImage(bytes)) return documentOf(readImageMap(bytes, options, reading), reading);
    if (compressionOf(bytes)) return refuseCompressed(bytes);
    TextDecoder decoder;
    auto text = asText(decoder.decode(bytes));
    if (!text) return text.error();
    *text = withoutCodeFence(*text);
    if (isLinkOrPage(trim(*text))) return readLinkOrPage(trim(*text), reading);
    if (trim(*text).starts_with('<'))
        return documentOf(readTmx(*text, folder, options, reading), reading);
    if (isTrace(*text))
        return openTrace({{}, std::make_shared<std::string>(*text), {}, options.traceLevel},
                         reading);
    if (isJsonObject(trim(*text))) return readJsonDocument(*text, folder, options, reading);
    if (isObj(*text)) return documentOf(readObjNavmesh(*text, options, reading));
    if (isMovingAiMap(*text)) {
        reading.format = FileFormat::MovingAi;
        reading.summary = "A Moving AI map. @, O, T and W are walls.";
        return documentOf(readMovingAiMap(*text), reading);
    }
    reading.format = FileFormat::Text;
    reading.summary = concat("Rows of text, top row first. Walls are #, or ", options.text.wall,
                             " among numbers alone.");
    if (text->find(concat('"', kGraphKey, '"')) != std::string_view::npos)
        return Error{"this looks like a graph file, but it does not begin with its JSON object; "
                     "remove the text at its top"};
    auto map = readTextLevel(*text, options.text, true);
    if (!map) return map.error();
    reading.ignoresWallNumber = ignoresWallNumber(*text, options.text, map->map.grid);
    for (const std::string& note : map->notes) reading.summary += ' ' + note;
    reading.isWorthTelling = !map->notes.empty();
    Document document = documentOf(std::move(map->map));
    if (map->tiles) document.scene.tiles = std::make_shared<TileMap>(*std::move(map->tiles));
    return document;
}

/// Turns a map that has been read as the options ask.
Result<Document> oriented(Result<Document> document, const LoadOptions& options) {
    if (!document || options.traceLevel) return document;
    Scene& scene = document->scene;
    for (const Reorientation how : options.reorientations)
        if (auto turned = reorientWorld(scene, how); !turned) return turned.error();
    if (const Graph* graph = scene.grid.graph(); graph != nullptr && options.up)
        scene.grid = Grid::fromGraph(graph->withUp(*options.up));
    scene.options = scene.onMap(scene.options);
    return document;
}

Result<Document> readMapFile(const FilePath& path, const LoadOptions& options, Reading& reading) {
    if (isTraceFile(path))
        return oriented(openTrace({path, {}, {}, options.traceLevel}, reading), options);
    const auto bytes = readFile(path);
    if (!bytes) return bytes.error();
    return readDocument(*bytes, path.parent_path(), options, reading);
}

Scene sceneOfSearch(const TraceInput& trace, const SharedRecording& search, std::uint64_t number) {
    Scene scene = sceneOfRecording(search, number);
    if (trace.level) scene.art = trace.level->artFor(scene.grid);
    return scene;
}

Result<void> showSearchOfTrace(Document& document, std::size_t number) {
    if (document.scene.recording && document.scene.searchNumber == number) return {};
    const auto search =
        document.trace ? readShownSearch(*document.trace, number) : SharedRecording();
    if (!search) return errorInFile(document.scene.name, search.error());
    if (!*search)
        return Error{concat("--search: there is no search ", number, "; they are counted from 0")};
    const std::string name = document.scene.name;
    document.scene = sceneOfSearch(*document.trace, *search, number);
    document.scene.name = name;
    if (document.view) document.view->step = kNever;
    return {};
}

/// Checks the flags that need the map. The edges of a saved scene may have been painted over, so
/// they are left out.
Result<void> checkTypedFlags(const Grid& grid, SearchOptions options, const Settings& typed) {
    for (const Setting& setting : typed)
        if (setting.name == "formula" && grid.graph() == nullptr)
            if (auto flat = checkGridFormula(setting.value); !flat)
                return Error{"--formula: " + flat.error().message};
    Settings edgeFlags = typed;
    std::erase_if(edgeFlags, [](const Setting& setting) {
        return setting.name != "edge" && setting.name != "edges" && setting.name != "origin";
    });
    options.edges.clear();
    const auto alone = withSettings(std::move(options), edgeFlags);
    return alone ? checkEdges(grid.data(), *alone) : alone.error();
}

Result<SearchOptions> overriddenOptions(Scene& scene, const Settings& typed) {
    const auto settings = withIdsResolved(typed, scene.grid);
    auto options = settings ? withSettings(scene.options, *settings) : settings.error();
    if (!options || typed.empty()) return options;
    if (options->origin != scene.options.origin)
        options = withSettings(optionsFromOrigin(scene, options->origin), *settings);
    // The other flags are checked on the map that the table makes.
    setTileTable(scene, options->tiles.table);
    const GridData& grid = scene.grid.data();
    if (auto sound = checkWorld(*options, grid, grid.summary()); !sound) return sound.error();
    if (auto sound = checkTypedFlags(scene.grid, *options, typed); !sound) return sound.error();
    return options;
}

Result<void> overrideComparisons(Scene& scene, const std::vector<Settings>& typed) {
    std::vector<Settings> comparisons;
    for (const Settings& flags : typed) {
        auto settings = withIdsResolved(flags, scene.grid);
        const auto sound =
            settings ? checkTypedFlags(scene.grid, scene.options, flags) : settings.error();
        if (!sound) return Error{"in a comparison, " + sound.error().message};
        comparisons.push_back(*std::move(settings));
    }
    if (comparisons.empty() || comparisons == scene.comparisons) return {};
    scene.comparisons = std::move(comparisons);
    scene.lessonStage = LessonStage::Changed;
    return {};
}

/// The error for a start or a goal that is not on the map, with a way to turn the map if one fits.
Error misplacedEndpoint(const Scene& scene, const Overrides& overrides, const std::string& given,
                        const Error& cause) {
    const auto start = parseCell(overrides.start.value_or(given));
    const auto goal = parseCell(overrides.goal.value_or(given));
    if (scene.grid.graph() != nullptr) return errorInFile(scene.name, cause);
    if (!start || !goal) return cause;
    return errorInFile(scene.name,
                       {concat(cause.message, '.', suggestOrientations(scene, {*start, *goal}))});
}

} // namespace

Result<Document> openTrace(TraceInput trace, Reading& reading, std::uint64_t search) {
    const auto shown = readShownSearch(trace, search);
    if (!shown) return shown.error();
    if (!*shown) return Error{concat("the trace has no search ", search)};
    reading.format = FileFormat::Trace;
    if (trace.level) std::ranges::copy(trace.level->files, std::back_inserter(reading.files));
    Scene scene = sceneOfSearch(trace, *shown, search);
    return Document{std::move(scene), true, true, true, {}, std::move(trace)};
}

Result<Document> readDocument(std::string_view bytes, const FilePath& folder,
                              const LoadOptions& options, Reading& reading) {
    auto document = readAnyFormat(bytes, folder, options, reading);
    if (document && document->hasStart)
        reading.start = document->scene.world()(document->scene.start);
    if (document && document->hasGoal) reading.goal = document->scene.world()(document->scene.goal);
    return oriented(std::move(document), options);
}

Result<Document> loadMap(const FilePath& path, const LoadOptions& options, Reading* reading) {
    Reading discarded;
    Reading& how = reading != nullptr ? *reading : discarded;
    how.files.push_back(path);
    auto document = readMapFile(path, options, how);
    if (!document) return errorInFile(path, document.error());
    if (how.isShared) return document;
    document->scene.name = path.filename().string();
    return document;
}

Result<Document> loadDocument(const FilePath& path, const LoadOptions& options, Reading* reading) {
    if (!isScenarioFile(path)) return loadMap(path, options, reading);
    Reading discarded;
    Reading& how = reading != nullptr ? *reading : discarded;
    how.files.push_back(path);
    const auto groups = loadScenario(path);
    Reading ofMap;
    auto document =
        groups ? loadScenarioMap(path, groups->front(), options, ofMap) : groups.error();
    how.summary = "A Moving AI scenario, on its first map.";
    how.format = ofMap.format;
    how.ignoresWallNumber = ofMap.ignoresWallNumber;
    how.files.insert(how.files.end(), ofMap.files.begin(), ofMap.files.end());
    if (groups) std::ranges::copy(mapsOfScenario(path, *groups), std::back_inserter(how.files));
    if (!document) return errorInFile(path, document.error());
    return document;
}

Result<void> applyOverrides(Document& document, const Overrides& overrides) {
    Scene& scene = document.scene;
    if (overrides.search && (document.trace || *overrides.search > 0))
        if (auto shown = showSearchOfTrace(document, *overrides.search); !shown) return shown;
    scene.options.formulaReader = readFormula;
    scene.options = scene.onMap(scene.options);
    auto options = overriddenOptions(scene, overrides.settings);
    if (!options) return options.error();
    if (!overrides.settings.empty() && !differences(scene.options, *options).empty())
        scene.lessonStage = LessonStage::Changed;
    scene.options = *std::move(options);
    if (auto clear = overrides.mayAsk ? Result<void>() : checkTilesAreClear(scene); !clear)
        return errorInFile(scene.name, clear.error());
    if (auto compared = overrideComparisons(scene, overrides.comparisons); !compared)
        return compared;
    if (document.trace)
        std::ranges::copy(overrides.settings, std::back_inserter(document.trace->rules));
    // A recording does not answer another start, goal or table, so pathscope then runs its own
    // search.
    if (overrides.start || overrides.goal || scene.tiles) scene.recording.reset();
    if (scene.recording) scene.recording = withOverrides(scene.recording, overrides.settings);

    for (const bool isStart : {true, false}) {
        const auto& given = isStart ? overrides.start : overrides.goal;
        if (!given) continue;
        const auto cell = placeOnMap(scene, isStart ? "--start" : "--goal", *given);
        if (!cell) return misplacedEndpoint(scene, overrides, *given, cell.error());
        if (std::exchange(isStart ? scene.start : scene.goal, *cell) != *cell)
            scene.lessonStage = LessonStage::Changed;
        (isStart ? document.hasStart : document.hasGoal) = true;
    }
    return {};
}

SharedRecording withOverrides(const SharedRecording& search, const Settings& rules) {
    if (rules.empty()) return search;
    SearchOptions declared = search->options;
    declared.formulaReader = readFormula;
    const auto options = withSettings(declared, rules);
    if (!options) return search;
    auto changed = std::make_shared<RecordedSearch>(*search);
    changed->options = *options;
    // A check's finding holds only under the rules that it was made with.
    changed->checked = nullptr;
    for (const Setting& setting : rules) {
        DeclaredRules& stated = changed->declared;
        const auto names = [&](const char* option) { return setting.name == option; };
        stated = {stated.moves || names("moves") || names("preset"),
                  stated.cornerCutting || names("corner-cutting") || names("preset"),
                  stated.costs || names("costs") || names("preset"),
                  stated.terrainRule || names("terrain-rule"),
                  stated.hex || names("hex"),
                  stated.turnCost || names("turn-cost")};
    }
    changed->options.origin = search->options.origin;
    return changed;
}

void chooseQueryToWatch(Document& document) {
    Scene& scene = document.scene;
    if (document.view || !scene.listsQueries() ||
        scene.queries.front().query != Query{scene.start, scene.goal})
        return;
    std::vector<ListedQuery> queries = scene.queries;
    std::erase_if(queries, [&](const ListedQuery& listed) {
        return listed.publishedLength <= 0 || !scene.grid.isFree(listed.query.start) ||
               !scene.grid.isFree(listed.query.goal);
    });
    if (queries.empty()) return;
    std::ranges::stable_sort(queries, {}, &ListedQuery::publishedLength);
    scene.start = queries[queries.size() / 2].query.start;
    scene.goal = queries[queries.size() / 2].query.goal;
}

void chooseMissingEndpoints(Document& document) {
    if (document.hasStart && document.hasGoal) return;
    Scene& scene = document.scene;
    const Query query = suggestQuery(scene.grid, scene.onMap(scene.options));
    if (!std::exchange(document.hasStart, true)) scene.start = query.start;
    if (!std::exchange(document.hasGoal, true)) scene.goal = query.goal;
}

} // namespace pathscope::app
