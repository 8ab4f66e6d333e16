#include "app/cli/bench_report.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/cli/query_files.hpp"

#include "app/formats/places.hpp"
#include <memory>
#include <ostream>

namespace pathscope::app {

namespace {

Result<std::vector<BenchRow>> runFiles(const CommonArguments& common,
                                       const BenchArguments& arguments) {
    const BatchArguments& batch = arguments.batch;
    std::vector<BenchRow> rows;
    const auto ran =
        forEachLevel(common, batch, {"--csv", arguments.csv},
                     [&](const std::string& file, const Scene& scene,
                         std::span<const ChosenQuery> chosen) -> Result<void> {
                         CommonArguments within = common;
                         const auto memory = common.memory.besideTables(scene.grid, scene.options);
                         if (!memory) return memory.error();
                         within.memory = *memory;
                         Progress progress;
                         progress.total = chosen.size();
                         Result<std::vector<QueryOutcome>> outcomes = Error{};
                         withProgressBar(progress, [&] {
                             outcomes = runQueries(scene.grid, scene.options, plainQueries(chosen),
                                                   threadsFor(within, batch, scene.grid), progress);
                         });
                         if (!outcomes) return outcomes.error();
                         const auto names = std::make_shared<const World>(scene.world());
                         for (std::size_t i = 0; i < chosen.size(); ++i)
                             rows.push_back({file, chosen[i].number, chosen[i].query, names,
                                             (*outcomes)[i], chosen[i].publishedLength});
                         return {};
                     });
    if (!ran) return ran.error();
    return rows;
}

/// Returns a sentence for each failed check, naming its worst query.
std::vector<std::string> failedChecks(std::span<const BenchRow> rows,
                                      const BenchArguments& arguments) {
    std::vector<std::string> failures;
    const auto name = [](const BenchRow& row) {
        return concat("query ", row.number, " of ", inQuotes(row.file), " (",
                      placeText(*row.names, row.query.start), " to ",
                      placeText(*row.names, row.query.goal), ')');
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
                                  countOf(slowest.outcome.expanded, slowest.names->noun())));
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
    const auto rows = runFiles(common, arguments);
    if (!rows) return rows.error();

    const BenchSummary summary(*rows);
    const std::vector<std::string> failures = failedChecks(*rows, arguments);
    if (common.json) {
        Json json = summary.json();
        json["failures"] = failures;
        out << jsonText(json) << '\n';
    } else {
        out << summary.table();
        for (const std::string& failure : failures) out << '\n' << failure << ".\n";
    }
    if (!arguments.csv.empty())
        if (auto written = writeFile(arguments.csv, benchCsv(*rows)); !written)
            return errorInFile(arguments.csv, written.error());
    return failures.empty() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
}

} // namespace pathscope::app
