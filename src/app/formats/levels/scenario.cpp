#include "app/formats/levels/scenario.hpp"

#include "app/formats/world_rules.hpp"
#include "pathscope/grid/detail/grid_data.hpp"

namespace pathscope::app {

namespace {

constexpr std::size_t kScenarioColumns = 9;

/// Reads the numbers from the right, because a map's name may hold spaces.
Result<void> addScenarioRow(std::span<const std::string_view> words, std::size_t line,
                            std::vector<ScenarioGroup>& groups) {
    if (words.size() < kScenarioColumns)
        return Error{concat("the row has ", words.size(),
                            " columns; a query has bucket, map, width, height, start x, start y, "
                            "goal x, goal y and length")};
    const auto tail = words.last(7);
    std::array<int, 6> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto number = parseInteger(tail[i]);
        if (!number || *number < 0 || *number > kMaxGridSide)
            return Error{
                concat(inQuotes(tail[i]), " is not a whole number from 0 to ", kMaxGridSide)};
        numbers[i] = static_cast<int>(*number);
    }
    std::string lengthText(tail[6]);
    std::ranges::replace(lengthText, ',', '.');
    const auto length = parseNumber(lengthText);
    if (!length || *length < 0) return Error{inQuotes(tail[6]) + " is not a length"};

    const auto [width, height, startX, startY, goalX, goalY] = numbers;
    const Query query{{startX, startY}, {goalX, goalY}};
    for (const Cell cell : {query.start, query.goal})
        if (cell.x >= width || cell.y >= height)
            return Error{concat(cell, " is outside the map of ", width, 'x', height)};
    const std::string name = join(words.subspan(1, words.size() - 8), " ");
    if (groups.empty() || groups.back().mapName != name || groups.back().width != width ||
        groups.back().height != height)
        groups.push_back({name, width, height, line, {}});
    groups.back().queries.push_back({query, *length});
    return {};
}

/// The name in the file is often a stale path, so the map is looked for beside the scenario first.
std::optional<FilePath> findScenarioMap(const FilePath& scenario, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const FilePath folder = scenario.parent_path();
    for (const FilePath& path :
         {folder / FilePath(name).filename(), folder / name, folder / scenario.stem()}) {
        std::error_code ignored;
        if (extensionOf(path) != ".scen" && std::filesystem::is_regular_file(path, ignored))
            return path;
    }
    return std::nullopt;
}

} // namespace

Result<std::vector<ScenarioGroup>> readScenario(std::string_view text) {
    std::vector<ScenarioGroup> groups;
    LineReader lines(text);
    while (const auto line = lines.next()) {
        if (line->size() > 10'000)
            return errorAtLine(lines.number(), "the row is too long to be a query");
        auto words = split(*line, " \t;\"");
        if (words.size() < kScenarioColumns) words = split(*line, " \t;\",");
        // The version line, a title and column headings are skipped.
        if (words.empty() || words[0].starts_with('#') || lowercase(words[0]) == "version" ||
            (groups.empty() && words.size() != kScenarioColumns && !parseInteger(words[0])) ||
            (groups.empty() && lowercase(words[0]) == "bucket"))
            continue;
        if (auto added = addScenarioRow(words, lines.number(), groups); !added)
            return errorAtLine(lines.number(), added.error().message);
    }
    if (groups.empty())
        return errorAtLine(std::max<std::size_t>(lines.number(), 1), "the scenario has no queries");
    return groups;
}

Result<std::vector<ScenarioGroup>> loadScenario(const FilePath& path) {
    const auto text = readTextFile(path);
    return text ? readScenario(*text) : text.error();
}

std::set<FilePath> mapsOfScenario(const FilePath& scenario, std::span<const ScenarioGroup> groups) {
    std::set<std::string_view> names;
    std::set<FilePath> maps;
    for (const ScenarioGroup& group : groups)
        if (names.insert(group.mapName).second)
            if (const auto path = findScenarioMap(scenario, group.mapName)) maps.insert(*path);
    return maps;
}

Result<Document> loadScenarioMap(const FilePath& scenario, const ScenarioGroup& group,
                                 const LoadOptions& options, Reading& reading) {
    const auto path = findScenarioMap(scenario, group.mapName);
    if (!path)
        return errorAtLine(group.firstLine, concat("the map ", inQuotes(group.mapName),
                                                   " is not beside the scenario"));
    auto document = loadMap(*path, options, &reading);
    if (!document) return document;
    Scene& scene = document->scene;
    if (scene.grid.graph() != nullptr)
        return errorAtLine(group.firstLine,
                           concat("the queries are cells, but ", scene.name,
                                  " is a graph; list its queries by id in a scene"));
    if (scene.grid.width() != group.width || scene.grid.height() != group.height)
        return errorAtLine(group.firstLine, concat("the queries are for a map of ", group.width,
                                                   'x', group.height, ", but ", scene.name, " is ",
                                                   scene.grid.width(), 'x', scene.grid.height()));
    const HexLayout hex = optionsFromOrigin(scene, Origin::TopLeft).movement.hex;
    scene.options = *withSettings({}, {{"preset", "movingai"}});
    scene.options.movement.hex = hex;
    scene.options.heuristic.reset();
    scene.queries = group.queries;
    scene.start = group.queries.front().query.start;
    scene.goal = group.queries.front().query.goal;
    document->hasStart = document->hasGoal = document->hasRules = true;
    return document;
}

} // namespace pathscope::app
