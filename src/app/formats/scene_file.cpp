#include "app/formats/scene_file.hpp"

#include "app/formats/formula.hpp"
#include "app/formats/json.hpp"
#include "app/formats/levels/json_grid.hpp"
#include "pathscope/grid/detail/text/text_writer.hpp"
#include "pathscope/workbench/detail/workbench.hpp"

namespace pathscope::app {

namespace {

constexpr std::array<std::string_view, 6> kBreakNames = {"opened",    "improved",  "expanded",
                                                         "reopening", "falling-f", "step"};
constexpr std::size_t kMaxBreakpoints = 10'000;

Json settingsJson(const Settings& settings) {
    Json object = Json::object();
    for (const auto& [name, value] : settings) object[name] = value;
    return object;
}

/// Returns the settings in the option table's order, since one option can affect a later one.
Result<Settings> settingsFrom(const ParsedJson& object) {
    if (!object.is_object() && !object.is_null()) return Error{"options are not an object"};
    Settings settings;
    for (const auto& item : object.items()) settings.push_back({item.key(), textOf(item.value())});
    std::ranges::stable_sort(settings, std::less{},
                             [](const Setting& setting) { return findOption(setting.name); });
    return settings;
}

Result<Cell> placedCellFrom(const ParsedJson& json, const char* key, const Scene& scene) {
    const auto cell = cellFrom(json, key);
    return cell ? cellOnMap(scene, key, *cell) : cell;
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
        const auto cell = kind.isOnCell() ? placedCellFrom(item, "cell", scene) : Cell{};
        const auto step = stepFrom(item);
        if (!cell || !step) return cell ? step.error() : cell.error();
        scene.breakpoints.push_back({kind.event, *cell, *step});
    }
    return {};
}

Result<void> readQueries(const ParsedJson& list, Scene& scene) {
    for (const ParsedJson& item : itemsOf(list)) {
        const auto start = placedCellFrom(item, "start", scene);
        const auto goal = placedCellFrom(item, "goal", scene);
        if (!start || !goal)
            return Error{"in \"queries\", " + (start ? goal.error() : start.error()).message};
        scene.queries.push_back(
            {{*start, *goal}, parseNumber(textOf(memberOf(item, "length"))).value_or(0)});
    }
    return {};
}

Result<void> readConfigurations(const ParsedJson& json, Scene& scene) {
    const auto settings = settingsFrom(memberOf(json, "options"));
    const auto options =
        settings ? withSettings(optionsWithFormulas(), *settings) : settings.error();
    if (!options) return options.error();
    scene.options = *options;
    for (const ParsedJson& item : itemsOf(memberOf(json, "comparisons"))) {
        const auto comparison = settingsFrom(item);
        if (!comparison) return comparison.error();
        scene.comparisons.push_back(*comparison);
    }
    return checkComparisons(scene, scene.comparisons, {UINT64_MAX});
}

Result<SavedView> viewFrom(const ParsedJson& json) {
    SavedView view;
    const auto step = stepFrom(json);
    const auto coloring = json.contains("color_by")
                              ? findChoice(kColorings, textOf(json["color_by"]))
                              : std::size_t{0};
    if (!step || !coloring) return step ? coloring.error() : step.error();
    view.step = *step;
    view.coloring = static_cast<Coloring>(*coloring);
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

} // namespace

Result<Document> readSceneFile(const ParsedJson& json) {
    const ParsedJson& version = memberOf(json, kSceneKey);
    if (integerOf(version) != kSceneVersion)
        return Error{concat("the scene is of version ", textOf(version).substr(0, 20),
                            ", and this pathscope reads version ", kSceneVersion,
                            "; a newer scene needs a newer pathscope")};
    Document document;
    Scene& scene = document.scene;
    auto grid = gridFrom(memberOf(json, "map"));
    const auto offset = json.contains("offset") ? cellFrom(json, "offset") : Cell{};
    if (!grid || !offset) return grid ? offset.error() : grid.error();
    scene.name = textOf(memberOf(json, "name")).substr(0, 1000);
    scene.grid = *std::move(grid);
    scene.offset = *offset;
    if (auto read = readConfigurations(json, scene); !read) return read.error();

    const auto start = placedCellFrom(json, "start", scene);
    const auto goal = placedCellFrom(json, "goal", scene);
    if (!start || !goal) return start ? goal.error() : start.error();
    scene.start = *start;
    scene.goal = *goal;
    if (auto read = readBreakpoints(memberOf(json, "breakpoints"), scene); !read)
        return read.error();
    if (auto read = readQueries(memberOf(json, "queries"), scene); !read) return read.error();
    const auto view = viewFrom(json);
    if (!view) return view.error();
    document.view = *view;
    document.hasStart = document.hasGoal = document.hasRules = true;
    return document;
}

Result<std::string> writeSceneFile(const Scene& scene, const SavedView& view) {
    const Coordinates coordinates = scene.coordinates();
    // Every option is saved, so that a later change of a default cannot change a saved scene.
    Settings options;
    for (const OptionSpec& spec : optionTable())
        if (spec.name == "heuristic" ? scene.options.heuristic.has_value()
                                     : !spec.get(scene.options).empty())
            options.push_back({std::string(spec.name), spec.get(scene.options)});
    Json json = {{kSceneKey, kSceneVersion},
                 {"name", scene.name},
                 {"offset", jsonCell(scene.offset)},
                 {"start", jsonCell(coordinates.toUser(scene.start))},
                 {"goal", jsonCell(coordinates.toUser(scene.goal))},
                 {"options", settingsJson(options)},
                 {"comparisons", Json::array()},
                 {"breakpoints", Json::array()},
                 {"step", view.step},
                 {"color_by", kColorings[static_cast<std::size_t>(view.coloring)].name},
                 {"camera", nullptr}};
    if (view.camera)
        json["camera"] = {
            {"x", view.camera->x}, {"y", view.camera->y}, {"cell_size", view.camera->cellSize}};
    for (const auto& [key, member] : SavedView::kSwitches) json["show"][key] = view.*member;
    for (const Settings& comparison : scene.comparisons)
        json["comparisons"].push_back(settingsJson(comparison));
    for (const Breakpoint& breakpoint : scene.breakpoints) {
        Json item = {{"on", kBreakNames[static_cast<std::size_t>(breakpoint.event)]}};
        if (breakpoint.isOnCell()) item["cell"] = jsonCell(coordinates.toUser(breakpoint.cell));
        if (breakpoint.event == BreakOn::AtStep) item["step"] = breakpoint.step;
        json["breakpoints"].push_back(std::move(item));
    }

    for (const auto& [query, length] : scene.queries)
        if (scene.grid.contains(query.start) && scene.grid.contains(query.goal))
            json["queries"].push_back({{"start", jsonCell(coordinates.toUser(query.start))},
                                       {"goal", jsonCell(coordinates.toUser(query.goal))},
                                       {"length", length}});

    // Each member and each map row gets a line, which keeps the file readable and its diffs small.
    std::string text = "{\n";
    for (const auto& item : json.items())
        text += concat("  \"", item.key(), "\": ", jsonText(item.value()), ",\n");
    text += "  \"map\": [";
    const auto rowOf = fitsPackedText(scene.grid) ? packedRow : separatedRow;
    for (int y = 0; y < scene.grid.height() && text.size() <= kMaxFileBytes; ++y)
        text += concat(y == 0 ? "\n" : ",\n", "    \"", rowOf(scene.grid, y), '"');
    text += "\n  ]\n}\n";
    if (text.size() > kMaxFileBytes)
        return Error{concat("the scene would be past the limit of ", formatBytes(kMaxFileBytes),
                            ", and could not be opened again")};
    return text;
}

} // namespace pathscope::app
