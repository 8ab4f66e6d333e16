#include "app/cli/bench_report.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/formats/scenario.hpp"

#include <ostream>
#include <thread>

namespace pathscope::app {

namespace {

/// Runs the files one map at a time, so that only one is in memory.
class BenchRun {
public:
    BenchRun(const CommonArguments& common, const BenchArguments& arguments)
        : common_(common), arguments_(arguments) {}

    Result<void> addFile(const std::string& file) {
        file_ = FilePath(file).filename().string();
        number_ = 0;
        if (!isScenarioFile(file)) {
            auto document = loadMap(file, common_.load);
            if (!document) return document.error();
            if (auto added = addMap(*document); !added) return errorInFile(file, added.error());
            return {};
        }
        const auto groups = loadScenario(file);
        if (!groups) return errorInFile(file, groups.error());
        for (const ScenarioGroup& group : *groups) {
            auto document = loadScenarioMap(file, group, common_.load);
            if (auto added = document ? addMap(*document) : document.error(); !added)
                return errorInFile(file, added.error());
        }
        return {};
    }

    const std::vector<BenchRow>& rows() const { return rows_; }

private:
    Result<void> addMap(Document& document) {
        Scene& scene = document.scene;
        const MovementRules publishedRules = scene.options.movement;
        if (auto applied = applyOverrides(document, common_.overrides); !applied) return applied;
        const bool isRandom = scene.queries.empty();
        if (isRandom) {
            const auto queries = randomQueries(
                scene.options.agentSize == 1 ? scene.grid
                                             : gridForAgent(scene.grid, scene.options.agentSize),
                scene.options.movement, arguments_.queries, arguments_.seed);
            if (!queries) return queries.error();
            for (const Query query : *queries) scene.queries.push_back({query});
        }

        std::vector<Query> chosen;
        for (const ListedQuery& listed : scene.queries) {
            if (number_++ % arguments_.every != 0) continue;
            const Query query{common_.overrides.start ? scene.start : listed.query.start,
                              common_.overrides.goal ? scene.goal : listed.query.goal};
            chosen.push_back(query);
            BenchRow row{
                file_,
                number_ - 1,
                {scene.coordinates().toUser(query.start), scene.coordinates().toUser(query.goal)},
                {},
                {}};
            if (!isRandom && query == listed.query && scene.options.movement == publishedRules &&
                scene.options.agentSize == 1)
                row.publishedLength = listed.publishedLength;
            rows_.push_back(std::move(row));
        }
        return search(scene, chosen);
    }

    Result<void> search(const Scene& scene, std::span<const Query> queries) {
        const unsigned threads = common_.memory.threadsFor(
            scene.grid.data().size(),
            arguments_.threads.value_or(std::thread::hardware_concurrency()));
        Progress progress;
        progress.total = queries.size();
        Result<std::vector<QueryOutcome>> outcomes = Error{};
        withProgressBar(progress, [&] {
            outcomes = runQueries(scene.grid, scene.options, queries, threads, progress);
        });
        if (!outcomes) return outcomes.error();
        for (std::size_t i = 0; i < queries.size(); ++i)
            rows_[rows_.size() - queries.size() + i].outcome = (*outcomes)[i];
        return {};
    }

    const CommonArguments& common_;
    const BenchArguments& arguments_;
    std::string file_;
    std::size_t number_ = 0;
    std::vector<BenchRow> rows_;
};

/// One line for each check that failed, naming its worst query.
std::vector<std::string> failedChecks(std::span<const BenchRow> rows,
                                      const BenchArguments& arguments) {
    std::vector<std::string> failures;
    const auto name = [](const BenchRow& row) {
        return concat("query ", row.number, " of ", inQuotes(row.file), " (", row.query.start,
                      " to ", row.query.goal, ')');
    };
    const BenchRow& longest =
        *std::ranges::max_element(rows, {}, [](const BenchRow& row) { return row.outcome.excess; });
    const BenchRow& slowest = *std::ranges::max_element(
        rows, {}, [](const BenchRow& row) { return row.outcome.expanded; });
    if (arguments.maxExcess && longest.outcome.excess > *arguments.maxExcess + 1e-9)
        failures.push_back(concat("--max-excess failed: the path of ", name(longest), " is ",
                                  longest.outcome.excess, "% longer than the shortest"));
    if (arguments.maxExpanded && slowest.outcome.expanded > *arguments.maxExpanded)
        failures.push_back(concat("--max-expanded failed: ", name(slowest), " expanded ",
                                  countOf(slowest.outcome.expanded, "cell")));
    const auto mismatch = std::ranges::find_if(rows, &BenchRow::isMismatch);
    const auto spent = std::ranges::find(rows, Status::BudgetSpent,
                                         [](const BenchRow& row) { return row.outcome.status; });
    if (arguments.maxExcess && spent != rows.end())
        failures.push_back(
            concat("--max-excess failed: ", name(*spent), " spent its budget without a path"));
    if (!arguments.maxExcess && !arguments.maxExpanded && mismatch != rows.end())
        failures.push_back(concat("The first mismatch is ", name(*mismatch), ", published as ",
                                  mismatch->publishedLength.value_or(0)));
    return failures;
}

} // namespace

Result<ExitStatus> runBench(const CommonArguments& common, const BenchArguments& arguments,
                            std::ostream& out) {
    BenchRun run(common, arguments);
    for (const std::string& file : common.files)
        if (auto added = run.addFile(file); !added) return added.error();

    const BenchSummary summary(run.rows());
    const std::vector<std::string> failures = failedChecks(run.rows(), arguments);
    if (common.json) {
        Json json = summary.json();
        json["failures"] = failures;
        out << jsonText(json) << '\n';
    } else {
        out << summary.table();
        for (const std::string& failure : failures) out << '\n' << failure << ".\n";
    }
    if (!arguments.csv.empty())
        if (auto written = writeFile(arguments.csv, benchCsv(run.rows())); !written)
            return errorInFile(arguments.csv, written.error());
    return failures.empty() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
}

} // namespace pathscope::app
