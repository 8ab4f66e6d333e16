#include "app/formats/scene_file.hpp"

#include "app/formats/formula.hpp"
#include "app/formats/json.hpp"
#include "app/formats/levels/json_grid.hpp"
#include "app/formats/places.hpp"
#include "app/formats/saved_view.hpp"
#include "app/formats/scene_level.hpp"
#include "app/formats/sharing/packed_text.hpp"
#include "app/formats/traces/trace_level.hpp"
#include "app/formats/traces/trace_stream.hpp"
#include "app/formats/world_rules.hpp"
#include "pathscope/analysis/detail/audit/readings/reading.hpp"
#include "pathscope/grid/detail/text/text_writer.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
#include "pathscope/trace/detail/edited_maps.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"
#include "pathscope/workbench/detail/scene/carry_world.hpp"
#include "pathscope/workbench/detail/scene/retile.hpp"
#include "pathscope/workbench/detail/workbench.hpp"
#include <algorithm>

namespace pathscope::app {

namespace {

constexpr std::array<std::string_view, 6> kBreakNames = {"opened",    "improved",  "expanded",
                                                         "reopening", "falling-f", "step"};
constexpr std::size_t kMaxBreakpoints = 10'000;
/// Each use of a repeatable option looks through the earlier ones.
constexpr std::size_t kMaxRepeats = 10'000;

Json settingsJson(const Settings& settings) {
    Json object = Json::object();
    for (const auto& [name, value] : settings) {
        if (const OptionSpec* spec = findOption(name); spec != nullptr && spec->isRepeatable)
            object[name].push_back(value);
        else
            object[name] = value;
    }
    return object;
}

/// Returns the settings in the option table's order, since one option can affect a later one.
Result<Settings> settingsFrom(const ParsedJson& object, const Grid& grid) {
    if (!object.is_object() && !object.is_null()) return Error{"options are not an object"};
    Settings settings;
    for (const auto& item : object.items()) {
        const OptionSpec* spec = findOption(item.key());
        if (item.value().is_array() && item.key() == "edges") {
            const auto edges = readEdges(item.value());
            if (!edges) return edges.error();
            settings.push_back({item.key(), formatEdges(*edges)});
        } else if (item.value().is_array() && spec != nullptr && spec->isRepeatable) {
            if (item.value().size() > kMaxRepeats)
                return Error{concat(inQuotes(item.key()), " is past the limit of ", kMaxRepeats,
                                    " values; list more in \"edges\"")};
            for (const ParsedJson& value : item.value())
                settings.push_back({item.key(), textOf(value)});
        } else {
            settings.push_back({item.key(), textOf(item.value())});
        }
    }
    std::ranges::stable_sort(settings, std::less{},
                             [](const Setting& setting) { return findOption(setting.name); });
    return withIdsResolved(std::move(settings), grid);
}

Result<void> readBreakpoints(const ParsedJson& list, Scene& scene) {
    if (list.size() > kMaxBreakpoints)
        return Error{concat("the scene is past the limit of ", kMaxBreakpoints, " breakpoints")};
    for (const ParsedJson& item : itemsOf(list)) {
        const auto index =
            std::ranges::find(kBreakNames, textOf(memberOf(item, "on"))) - kBreakNames.begin();
        if (index == std::ssize(kBreakNames))
            return Error{concat("a breakpoint is not on one of ", join(kBreakNames, ", "))};
        const Breakpoint kind{static_cast<BreakOn>(index)};
        const auto cell = kind.isOnCell() ? placeFrom(item, "cell", scene) : Cell{};
        const auto step = stepFrom(item);
        if (!cell || !step) return cell ? step.error() : cell.error();
        scene.breakpoints.push_back({kind.event, *cell, *step});
    }
    return {};
}

Result<void> readQueries(const ParsedJson& list, Scene& scene) {
    for (const ParsedJson& item : itemsOf(list)) {
        const auto start = placeFrom(item, "start", scene);
        const auto goal = placeFrom(item, "goal", scene);
        if (!start || !goal)
            return Error{"in \"queries\", " + (start ? goal.error() : start.error()).message};
        scene.queries.push_back({{*start, *goal},
                                 parseNumber(textOf(memberOf(item, "length"))).value_or(0),
                                 memberOf(item, "marked") == true});
    }
    return {};
}

Result<void> readConfigurations(const ParsedJson& json, Scene& scene) {
    const auto settings = settingsFrom(memberOf(json, "options"), scene.grid);
    auto units = readUnitProfiles(memberOf(json, "units"));
    if (!units) return units.error();
    SearchOptions base = optionsWithFormulas();
    base.tiles.units = *std::move(units);
    const auto options = settings ? withSettings(base, *settings) : settings.error();
    if (!options) return options.error();
    scene.options = scene.onMap(*options);
    for (const ParsedJson& item : itemsOf(memberOf(json, "comparisons"))) {
        const auto comparison = settingsFrom(item, scene.grid);
        if (!comparison) return comparison.error();
        scene.comparisons.push_back(*comparison);
    }
    return checkComparisons(scene, scene.comparisons, {UINT64_MAX});
}

/// Scenes up to version 2 that name no heuristic mean the usual formula, even where it is not safe.
void nameUsualFormulas(Scene& scene) {
    if (scene.options.heuristic) return;
    const auto isSafe = [&](const SearchOptions& options) {
        const std::optional<Grid> own = ownGridOf(scene, options);
        return withMapDefaults(scene.onMap(options), (own ? *own : scene.grid).data()).mapDefault !=
               Heuristic::Links;
    };
    const bool isMainSafe = isSafe(scene.options);
    for (Settings& comparison : scene.comparisons) {
        auto options = withSettings(scene.options, comparison);
        if (!options || options->heuristic || (isMainSafe && isSafe(*options))) continue;
        options->heuristic = usualFormula(options->movement, scene.grid.data());
        comparison.push_back({"heuristic", optionValue(*options, "heuristic")});
    }
    if (!isMainSafe)
        scene.options.heuristic = usualFormula(scene.options.movement, scene.grid.data());
}

Result<Grid> mapOfScene(const ParsedJson& json, GraphBuilder builder) {
    if (!json.contains("graph")) return gridFrom(memberOf(json, "map"));
    const auto graph = std::move(builder).finish(json["graph"]);
    if (!graph) return Error{"in \"graph\", " + graph.error().message};
    return Grid::fromGraph(*graph);
}

bool isWorldSetting(const Setting& setting) {
    return isInGroup(setting.name, OptionGroup::Layout) || namesEdges(setting);
}

/// Every option is saved, so that a later change of a default cannot change a saved scene. Those of
/// the world and the tiles are the exception: left out, they mean plain squares and no table.
Settings savedOptions(const Scene& scene) {
    Settings options = worldSettings(scene);
    for (const OptionSpec& spec : optionTable()) {
        Setting setting{std::string(spec.name), {}};
        if (isWorldSetting(setting) ||
            (isInGroup(spec.name, OptionGroup::Tiles) && scene.options.tiles.empty()))
            continue;
        setting.value = spec.stated(scene.options);
        if (!setting.value.empty()) options.push_back(std::move(setting));
    }
    return options;
}

void appendSceneMap(std::string& text, const Grid& grid) {
    if (const Graph* graph = grid.graph()) {
        text += concat("  \"graph\": {\n", graphMembersText(*graph, "    "), "\n  }");
        return;
    }
    text += "  \"map\": [";
    const auto rowOf = fitsPackedText(grid) ? packedRow : separatedRow;
    for (int y = 0; y < grid.height() && text.size() <= kMaxFileBytes; ++y)
        text += concat(y == 0 ? "\n" : ",\n", "    \"", rowOf(grid, y), '"');
    text += "\n  ]";
}

/// Whether the scene still has the map and the query of that search, which a text editor may have
/// changed.
bool isSceneOf(const RecordedSearch& search, const Scene& scene) {
    const Graph* graph = search.grid->graph();
    const bool hasMap = graph != nullptr && scene.grid.graph() != nullptr
                            ? graph->withUp(scene.grid.graph()->up()) == *scene.grid.graph()
                            : *search.grid == scene.grid;
    return hasMap && search.onGrid(search.start) == scene.start &&
           search.onGrid(search.goal) == scene.goal;
}

Result<void> readSavedTrace(const ParsedJson& json, Document& document) {
    if (json.is_null()) return {};
    auto text = unpackText(textIn(json, "packed"));
    auto rules = parseFlags(textIn(json, "rules"));
    if (!text || !rules) return text ? rules.error() : text.error();
    const auto level = readSavedLevel(memberOf(json, "level"));
    if (!level) return level.error();
    document.trace = {
        {}, std::make_shared<std::string>(*std::move(text)), *std::move(rules), *level};
    Scene& scene = document.scene;
    scene.searchNumber = static_cast<std::uint64_t>(std::max(0, wholeIn(json, "search")));
    if (memberOf(json, "shown") != true) return {};
    const auto search = readSearch(*document.trace, *scene.searchNumber);
    if (!search) return search.error();
    if (!*search) return Error{concat("there is no search ", *scene.searchNumber)};
    // The scene's offset tells how the audit had numbered the cells.
    const detail::Reading numbering{.countsFromOne = scene.offset == Cell{1, 1}};
    const auto whole =
        std::make_shared<const RecordedSearch>(numbering.appliedTo(*EditedMaps().apply(*search)));
    if (isSceneOf(*whole, scene)) scene.recording = whole;
    return {};
}

} // namespace

void restoreLesson(Scene& scene, std::string_view name) {
    const auto lesson = std::ranges::find(lessons(), name, &Lesson::name);
    if (lesson == lessons().end()) return;
    scene.lesson = &*lesson;
    scene.lessonStage = stageReached(scene);
    if (scene.lessonStage == LessonStage::Changed)
        scene.lesson = nullptr;
    else
        scene.pace = lesson->make(scene.lessonStage).pace;
}

Result<Document> readSceneFile(JsonWithGraph parsed) {
    const ParsedJson& json = parsed.json;
    const ParsedJson& version = memberOf(json, kSceneKey);
    const auto number = integerOf(version).value_or(0);
    if (number < 1)
        return Error{concat(inQuotes(kSceneKey),
                            " must be the scene's version, a whole number from 1 to ",
                            kSceneVersion)};
    if (number > kSceneVersion)
        return Error{concat("the scene is of version ", textOf(version).substr(0, 20),
                            ", and this pathscope reads up to version ", kSceneVersion,
                            "; a newer scene needs a newer pathscope")};
    Document document;
    Scene& scene = document.scene;
    auto grid = mapOfScene(json, std::move(parsed.graph));
    const auto offset = json.contains("offset") ? cellFrom(json, "offset") : Cell{};
    if (!grid || !offset) return grid ? offset.error() : grid.error();
    scene.name = textOf(memberOf(json, "name")).substr(0, 1000);
    scene.grid = *std::move(grid);
    scene.offset = *offset;
    if (auto read = readLevelMembers(json, scene); !read) return read.error();
    if (auto read = readConfigurations(json, scene); !read) return read.error();
    // A table that was typed into a scene without tile types has yet to be applied.
    if (!scene.tiles) setTileTable(scene, std::exchange(scene.options.tiles.table, {}));

    if (integerOf(version) <= 2 && !memberOf(json, "options").contains("heuristic"))
        nameUsualFormulas(scene);
    const auto start = placeFrom(json, "start", scene);
    const auto goal = placeFrom(json, "goal", scene);
    if (!start || !goal) return start ? goal.error() : start.error();
    scene.start = *start;
    scene.goal = *goal;
    if (auto read = readBreakpoints(memberOf(json, "breakpoints"), scene); !read)
        return read.error();
    if (auto read = readQueries(memberOf(json, "queries"), scene); !read) return read.error();
    if (auto read = readSavedTrace(memberOf(json, "trace"), document); !read)
        return Error{"in \"trace\", " + read.error().message};
    const auto view = readSavedView(json);
    if (!view) return view.error();
    restoreLesson(scene, textOf(memberOf(json, "lesson")));
    if (const auto changed =
            std::ranges::find(lessons(), textOf(memberOf(json, "changed_lesson")), &Lesson::name);
        changed != lessons().end()) {
        scene.lesson = &*changed;
        scene.lessonStage = LessonStage::Changed;
    }
    document.view = *view;
    document.hasStart = document.hasGoal = document.hasRules = true;
    return document;
}

Result<std::string> writeSceneFile(const Scene& scene, const SavedView& view,
                                   const SavedTrace* trace) {
    const World names = scene.world();
    const Settings options = withIdsShown(savedOptions(scene), scene.grid);
    Json json = {{kSceneKey, kSceneVersion},
                 {"name", scene.name},
                 {"offset", jsonCell(scene.offset)},
                 {"start", cellJson(names, scene.start)},
                 {"goal", cellJson(names, scene.goal)},
                 {"options", settingsJson(options)},
                 {"comparisons", Json::array()},
                 {"breakpoints", Json::array()}};
    if (scene.lesson != nullptr)
        json[captionsOf(scene).empty() ? "changed_lesson" : "lesson"] = scene.lesson->name;
    json.update(savedViewJson(view));
    if (scene.art.bitmap) json["art_share"] = jsonNumber(std::round(view.artShare * 100.0) / 100);
    for (const Settings& comparison : scene.comparisons)
        json["comparisons"].push_back(settingsJson(withIdsShown(comparison, scene.grid)));
    for (const Breakpoint& breakpoint : scene.breakpoints) {
        Json item = {{"on", kBreakNames[static_cast<std::size_t>(breakpoint.event)]}};
        if (breakpoint.isOnCell()) item["cell"] = cellJson(names, breakpoint.cell);
        if (breakpoint.event == BreakOn::AtStep) item["step"] = breakpoint.step;
        json["breakpoints"].push_back(std::move(item));
    }

    for (const auto& [query, length, isMarked] : scene.queries)
        if (scene.grid.contains(query.start) && scene.grid.contains(query.goal))
            json["queries"].push_back(
                {{"start", cellJson(names, query.start)},
                 {"goal", cellJson(names, query.goal)},
                 {isMarked ? "marked" : "length", isMarked ? Json(true) : Json(length)}});
    addLevelMembers(json, scene, view.holdsArt && view.artShare > 0);
    if (trace != nullptr) {
        const auto packed = packText(trace->text);
        if (!packed) return packed.error();
        json["trace"] = {{"search", trace->search},
                         {"shown", scene.recording != nullptr},
                         {"rules", formatFlags(trace->rules)},
                         {"packed", *packed}};
        if (!trace->level.is_null()) json["trace"]["level"] = trace->level;
    }

    // Each member and each map row gets a line, which keeps the file readable and its diffs small.
    std::string text = "{\n";
    for (const auto& item : json.items())
        text += concat("  \"", item.key(), "\": ", jsonText(item.value()), ",\n");
    appendSceneMap(text, scene.grid);
    text += "\n}\n";
    if (text.size() > kMaxFileBytes)
        return Error{concat("the scene would be past the limit of ", formatBytes(kMaxFileBytes),
                            ", and could not be opened again")};
    return text;
}

} // namespace pathscope::app
