#include "app/cli/query_files.hpp"

#include "app/formats/levels/scenario.hpp"
#include "pathscope/analysis/detail/tuning/query_batch.hpp"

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
    const bool hasLengths =
        !scene.queries.empty() && !document.view && scene.options.movement == publishedRules &&
        scene.options.agentSize == 1 && scene.options.algorithm != Algorithm::ThetaStar;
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

} // namespace

Result<void> forEachLevel(const CommonArguments& common, const BatchArguments& batch,
                          const LevelVisitor& visit) {
    for (const std::string& file : common.files) {
        std::size_t number = 0;
        const auto add = [&](Result<Document> document) -> Result<void> {
            const auto chosen = document ? chooseQueries(common.overrides, batch, *document, number)
                                         : document.error();
            const auto visited =
                chosen ? visit(FilePath(file).filename().string(), document->scene, *chosen)
                       : chosen.error();
            return visited ? visited : errorInFile(file, visited.error());
        };
        if (!isScenarioFile(file)) {
            auto document = loadMap(file, common.load);
            if (auto added = document ? add(std::move(document)) : document.error(); !added)
                return added;
            continue;
        }
        const auto groups = loadScenario(file);
        if (!groups) return errorInFile(file, groups.error());
        Reading reading;
        for (const ScenarioGroup& group : *groups)
            if (auto added = add(loadScenarioMap(file, group, common.load, reading)); !added)
                return added;
    }
    return {};
}

std::vector<Query> queriesAlone(std::span<const ChosenQuery> chosen) {
    std::vector<Query> queries(chosen.size());
    std::ranges::transform(chosen, queries.begin(), &ChosenQuery::query);
    return queries;
}

unsigned threadsFor(const CommonArguments& common, const BatchArguments& batch, const Grid& grid) {
    return common.memory.threadsFor(grid.data().size(),
                                    batch.threads.value_or(std::thread::hardware_concurrency()));
}

} // namespace pathscope::app
