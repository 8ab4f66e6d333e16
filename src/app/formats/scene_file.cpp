#include "app/formats/scene_file.hpp"

#include "app/formats/formula.hpp"
#include "app/formats/json.hpp"
#include "app/formats/levels/json_grid.hpp"
#include "app/formats/places.hpp"
#include "app/formats/scene_level.hpp"
#include "app/formats/world_rules.hpp"
#include "pathscope/grid/detail/text/text_writer.hpp"
#include "pathscope/search/detail/options/tile_options.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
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

Result<Step> stepFrom(const ParsedJson& json) {
    const auto step = json.contains("step") ? integerOf(json["step"]) : 0;
    if (!step || *step < 0 || *step > kNever) return Error{"\"step\" is not a step number"};
    return static_cast<Step>(*step);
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

Result<Grid> mapOfScene(const ParsedJson& json, GraphBuilder builder) {
    if (!json.contains("graph")) return gridFrom(memberOf(json, "map"));
    const auto graph = std::move(builder).finish(json["graph"]);
    if (!graph) return Error{"in \"graph\", " + graph.error().message};
    return Grid::fromGraph(*graph);
}

bool isWorldSetting(const Setting& setting) {
    static const std::vector<OptionSpec> kWorld = worldOptions();
    return std::ranges::count(kWorld, setting.name, &OptionSpec::name) > 0;
}

/// Whether the readers of version 1 lack this option or this value.
bool needsVersion2(const Setting& setting) {
    const std::string value = setting.name == "heuristic" ? lowercase(trim(setting.value)) : "";
    return isWorldSetting(setting) || isTileOption(setting.name) || value == "hex" ||
           value == "links" || (setting.name == "formula" && usesWorldTerms(setting.value));
}

/// Every option is saved, so that a later change of a default cannot change a saved scene. Those of
/// the world and the tiles are the exception: left out, they mean plain squares and no table.
Settings savedOptions(const Scene& scene) {
    Settings options = worldSettings(scene);
    for (const OptionSpec& spec : optionTable()) {
        Setting setting{std::string(spec.name), {}};
        if (isWorldSetting(setting) || (isTileOption(spec.name) && scene.options.tiles.empty()) ||
            (spec.name == "heuristic" && !scene.options.heuristic))
            continue;
        setting.value = spec.get(scene.options);
        if (!setting.value.empty()) options.push_back(std::move(setting));
    }
    return options;
}

int versionFor(const Scene& scene, const Settings& options) {
    const auto isNew = [](const Settings& settings) {
        return std::ranges::any_of(settings, needsVersion2);
    };
    return scene.grid.graph() != nullptr || isNew(options) ||
                   std::ranges::any_of(scene.comparisons, isNew)
               ? 2
               : 1;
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

} // namespace

Result<SavedView> readSavedView(const ParsedJson& json) {
    SavedView view;
    const auto step = stepFrom(json);
    const auto coloring = json.contains("color_by")
                              ? findChoice(kColorings, textOf(json["color_by"]))
                              : std::size_t{0};
    if (!step || !coloring) return step ? coloring.error() : step.error();
    view.step = *step;
    view.coloring = static_cast<Coloring>(*coloring);
    view.artShare =
        std::clamp(static_cast<float>(numberIn(json, "art_share", view.artShare)), 0.0F, 1.0F);
    view.holdsArt = json.contains("art");
    if (const ParsedJson& camera = memberOf(json, "camera"); !camera.is_null()) {
        const auto number = [&](const char* key) {
            return parseNumber(textOf(memberOf(camera, key)));
        };
        if (!number("x") || !number("y") || number("cell_size").value_or(0) <= 0)
            return Error{"\"camera\" needs x, y and a cell_size above 0"};
        view.camera = {*number("x"), *number("y"), *number("cell_size")};
    }
    for (const auto& [key, member] : SavedView::kSwitches)
        if (const ParsedJson& on = memberOf(memberOf(json, "show"), key); on.is_boolean())
            view.*member = on.get<bool>();
    return view;
}

Json savedViewJson(const SavedView& view) {
    Json json = {{"step", view.step},
                 {"color_by", kColorings[static_cast<std::size_t>(view.coloring)].name},
                 {"camera", nullptr}};
    if (view.camera)
        json["camera"] = {
            {"x", view.camera->x}, {"y", view.camera->y}, {"cell_size", view.camera->cellSize}};
    for (const auto& [key, member] : SavedView::kSwitches) json["show"][key] = view.*member;
    return json;
}

Result<Document> readSceneFile(JsonWithGraph parsed) {
    const ParsedJson& json = parsed.json;
    const ParsedJson& version = memberOf(json, kSceneKey);
    if (const auto number = integerOf(version).value_or(0); number < 1 || number > kSceneVersion)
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

    const auto start = placeFrom(json, "start", scene);
    const auto goal = placeFrom(json, "goal", scene);
    if (!start || !goal) return start ? goal.error() : start.error();
    scene.start = *start;
    scene.goal = *goal;
    if (auto read = readBreakpoints(memberOf(json, "breakpoints"), scene); !read)
        return read.error();
    if (auto read = readQueries(memberOf(json, "queries"), scene); !read) return read.error();
    const auto view = readSavedView(json);
    if (!view) return view.error();
    document.view = *view;
    document.hasStart = document.hasGoal = document.hasRules = true;
    return document;
}

Result<std::string> writeSceneFile(const Scene& scene, const SavedView& view) {
    const CellNames names = scene.names();
    const Settings options = withIdsShown(savedOptions(scene), scene.grid);
    Json json = {{kSceneKey, versionFor(scene, options)}, {"name", scene.name},
                 {"offset", jsonCell(scene.offset)},      {"start", cellJson(names, scene.start)},
                 {"goal", cellJson(names, scene.goal)},   {"options", settingsJson(options)},
                 {"comparisons", Json::array()},          {"breakpoints", Json::array()}};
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
