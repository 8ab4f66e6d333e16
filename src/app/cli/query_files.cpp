#include "app/cli/query_files.hpp"

#include "app/formats/levels/scenario.hpp"
#include "pathscope/analysis/detail/tuning/query_batch.hpp"

#include "app/formats/world_rules.hpp"
#include <set>
#include <thread>

namespace pathscope::app {

namespace {

Result<std::vector<ChosenQuery>> chooseQueries(const Overrides& overrides,
                                               const BatchArguments& batch, Document& document,
                                               std::size_t& number) {
    Scene& scene = document.scene;
    const MovementRules publishedRules = scene.options.movement;
    if (auto applied = applyOverrides(document, overrides); !applied) return applied.error();
    // A scene's map and rules may have changed since its lengths were published.
    const bool hasLengths = !scene.queries.empty() && !document.view &&
                            scene.options.movement == publishedRules &&
                            worldSettings(scene).empty() && scene.options.agentSize == 1 &&
                            scene.options.algorithm != Algorithm::ThetaStar;
    if (scene.queries.empty()) {
        const auto queries = randomQueries(scene.grid, scene.options, batch.queries, batch.seed);
        if (!queries) return queries.error();
        for (const Query query : *queries) scene.queries.push_back({query});
    }

    std::vector<ChosenQuery> chosen;
    for (const ListedQuery& listed : scene.queries) {
        if (number++ % batch.every != 0) continue;
        const Query query{overrides.start ? scene.start : listed.query.start,
                          overrides.goal ? scene.goal : listed.query.goal};
        chosen.push_back({number - 1, query,
                          hasLengths && query == listed.query
                              ? std::optional(listed.publishedLength)
                              : std::nullopt});
    }
    return chosen;
}

/// The inputs that `output` could replace. If it exists, the inputs are read ahead to learn which
/// files they refer to; a file that cannot be read is reported later, in its turn.
std::vector<FilePath> filesAtRisk(const CommonArguments& common, const FilePath& output) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(output, ignored)) return {};
    std::vector<FilePath> files(common.files.begin(), common.files.end());
    for (const std::string& file : common.files) {
        if (!std::filesystem::is_regular_file(file, ignored)) continue;
        std::set<FilePath> maps = {file};
        if (isScenarioFile(file))
            if (const auto groups = loadScenario(file)) maps = mapsOfScenario(file, *groups);
        for (const FilePath& map : maps) {
            Reading reading;
            static_cast<void>(loadMap(map, common.load, &reading));
            files.insert(files.end(), reading.files.begin(), reading.files.end());
        }
    }
    return files;
}

} // namespace

Result<void> forEachLevel(const CommonArguments& common, const BatchArguments& batch,
                          const Output& output, const LevelVisitor& visit) {
    if (auto safe = checkOutputs({output}, filesAtRisk(common, output.path)); !safe) return safe;
    for (const std::string& file : common.files) {
        std::size_t number = 0;
        const auto visitMap = [&](Result<Document> document,
                                  const Reading& reading) -> Result<void> {
            if (!document) return document.error();
            // A pipe cannot be read ahead, so the files that it refers to are known only now.
            if (auto safe = checkOutputs({output}, reading.files); !safe) return safe;
            common.noteInput(*document, reading);
            const auto chosen = chooseQueries(common.overrides, batch, *document, number);
            if (!chosen) return chosen.error();
            return visit(FilePath(file).filename().string(), document->scene, *chosen);
        };
        if (!isScenarioFile(file)) {
            Reading reading;
            auto document = loadMap(file, common.load, &reading);
            if (!document) return document.error();
            if (auto visited = visitMap(std::move(document), reading); !visited)
                return errorInFile(file, visited.error());
            continue;
        }
        const auto groups = loadScenario(file);
        if (!groups) return errorInFile(file, groups.error());
        for (const ScenarioGroup& group : *groups) {
            Reading reading;
            if (auto visited =
                    visitMap(loadScenarioMap(file, group, common.load, reading), reading);
                !visited)
                return errorInFile(file, visited.error());
        }
    }
    return {};
}

std::vector<Query> plainQueries(std::span<const ChosenQuery> chosen) {
    std::vector<Query> queries(chosen.size());
    std::ranges::transform(chosen, queries.begin(), &ChosenQuery::query);
    return queries;
}

unsigned threadsFor(const CommonArguments& common, const BatchArguments& batch, const Grid& grid) {
    return common.memory.threadsFor(grid.data().size(),
                                    batch.threads.value_or(std::thread::hardware_concurrency()));
}

} // namespace pathscope::app
