#include "app/cli/query_files.hpp"

#include "app/formats/levels/scenario.hpp"
#include "pathscope/analysis/detail/tuning/query_batch.hpp"

#include "app/cli/progress_bar.hpp"
#include "app/formats/traces/trace_file.hpp"
#include "app/formats/traces/trace_stream.hpp"
#include "app/formats/world_rules.hpp"
#include "pathscope/workbench/detail/session/session_levels.hpp"
#include <set>

namespace pathscope::app {

namespace {

Result<std::vector<ChosenQuery>> chooseQueries(const Overrides& overrides,
                                               const BatchArguments& batch, Document& document,
                                               std::size_t& number) {
    Scene& scene = document.scene;
    const MovementRules publishedRules = scene.options.movement;
    if (auto applied = applyOverrides(document, overrides); !applied) return applied.error();
    // A scene's map and rules may have changed since its lengths were published.
    const bool hasLengths = scene.listsQueries() && scene.options.tiles.table.empty() &&
                            !document.view && scene.options.movement == publishedRules &&
                            worldSettings(scene).empty() && scene.options.agentSize == 1 &&
                            scene.options.algorithm != Algorithm::ThetaStar;
    if (batch.asksForRandom && !scene.listsQueries()) scene.queries.clear();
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

Document documentOfLevel(TunedLevel level) {
    Document document;
    Scene& scene = document.scene;
    scene.grid = std::move(level.grid);
    scene.options = std::move(level.options);
    scene.offset = scene.options.offset;
    for (const Query query : level.queries) scene.queries.push_back({query});
    scene.start = level.queries.front().start;
    scene.goal = level.queries.front().goal;
    document.hasStart = document.hasGoal = document.hasRules = true;
    return document;
}

/// Visits each state of a trace's map, with the queries that the game asked on it.
Result<void> visitSession(const CommonArguments& common, const BatchArguments& batch,
                          const std::string& file, const SessionProfile& session,
                          const LevelVisitor& visit) {
    const std::vector<SessionLevel> levels = levelsOf(session, batch.every, batch.mostMaps);
    if (levels.empty())
        return Error{"no search of the trace has its start and its goal on the map"};
    for (const SessionLevel& level : levels) {
        Document document = documentOfLevel(contentsOf(session, level));
        Reading reading;
        reading.format = FileFormat::Trace;
        if (&level == &levels.front()) common.noteInput(document, reading);
        if (auto applied = applyOverrides(document, common.overrides); !applied) return applied;
        Scene& scene = document.scene;
        std::vector<ChosenQuery> chosen;
        chosen.reserve(level.searches.size());
        for (const ListedQuery& listed : scene.queries)
            chosen.push_back({level.searches[chosen.size()],
                              {common.overrides.start ? scene.start : listed.query.start,
                               common.overrides.goal ? scene.goal : listed.query.goal},
                              {}});
        if (auto visited = visit(FilePath(file).filename().string(), scene, chosen); !visited)
            return visited;
    }
    if (const std::string note = describeLeftOut(session, levels, batch.every, batch.mostMaps);
        !note.empty())
        common.warn(note);
    return {};
}

Result<void> visitTrace(const CommonArguments& common, const BatchArguments& batch,
                        const std::string& file, const TraceInput& trace,
                        const LevelVisitor& visit) {
    Progress progress;
    Result<SessionProfile> session = Error{};
    withProgressBar(progress, [&] {
        SearchStore store(std::nullopt);
        const auto notes = readIntoStore(trace, store, progress);
        session = notes ? Result(std::move(store).profile(1)) : notes.error();
    });
    return session ? visitSession(common, batch, file, *session, visit) : session.error();
}

/// The inputs that `output` could replace. If it exists, the inputs are read ahead to learn which
/// files they refer to; a file that cannot be read is reported later, in its turn.
std::vector<FilePath> filesAtRisk(const CommonArguments& common, const FilePath& output) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(output, ignored)) return {};
    std::vector<FilePath> files = common.withLevelFiles({common.files.begin(), common.files.end()});
    for (const std::string& file : common.files) {
        if (!std::filesystem::is_regular_file(FilePath(file), ignored) || isTraceFile(file))
            continue;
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
            if (reading.format == FileFormat::Trace)
                return visitTrace(common, batch, file, *document->trace, visit);
            common.noteInput(*document, reading);
            const auto chosen = chooseQueries(common.overrides, batch, *document, number);
            if (!chosen) return chosen.error();
            common.tellReading(document->scene, reading);
            return visit(FilePath(file).filename().string(), document->scene, *chosen);
        };
        if (isTraceFile(file)) {
            if (auto visited =
                    visitTrace(common, batch, file, {file, {}, {}, common.load.traceLevel}, visit);
                !visited)
                return errorInFile(file, visited.error());
            continue;
        }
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
    return common.memory.threadsFor(grid.data().size(), batch.threads.value_or(usableThreads()));
}

} // namespace pathscope::app
