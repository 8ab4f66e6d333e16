#include "app/cli/bench_report.hpp"

#include "app/formats/csv.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace pathscope::app {

bool BenchRow::isMismatch() const {
    if (!publishedLength || outcome.wasSkipped()) return false;
    if (*publishedLength == 0 && query.start != query.goal) return outcome.status != Status::NoPath;
    // Some files give only two decimals.
    return outcome.status != Status::Found || std::abs(outcome.cost - *publishedLength) > 0.01;
}

BenchSummary::BenchSummary(std::span<const BenchRow> rows) : queries(rows.size()) {
    if (std::ranges::all_of(rows,
                            [](const BenchRow& row) { return row.names->graph() != nullptr; }))
        noun = "node";
    std::vector<double> times;
    std::vector<double> counts;
    std::vector<double> excesses;
    for (const BenchRow& row : rows) {
        const QueryOutcome& outcome = row.outcome;
        if (row.publishedLength) mismatches = mismatches.value_or(0) + (row.isMismatch() ? 1 : 0);
        if (outcome.wasSkipped()) {
            ++skipped;
            continue;
        }
        expanded += outcome.expanded;
        searchSeconds += outcome.seconds;
        times.push_back(1000 * outcome.seconds);
        counts.push_back(static_cast<double>(outcome.expanded));
        if (outcome.status == Status::Found)
            excesses.push_back(outcome.excess);
        else
            ++withoutPath;
    }
    milliseconds = Spread::of(std::move(times));
    expansions = Spread::of(std::move(counts));
    excess = Spread::of(std::move(excesses));
}

Json BenchSummary::json() const {
    const auto spread = [](const Spread& values) {
        return Json{{"mean", jsonNumber(values.mean)},
                    {"median", jsonNumber(values.median)},
                    {"p95", jsonNumber(values.percentile95)},
                    {"max", jsonNumber(values.worst)}};
    };
    return {{"queries", queries},
            {"skipped", skipped},
            {"without_path", withoutPath},
            {"mismatches", mismatches ? Json(*mismatches) : Json()},
            {"expanded", expanded},
            {"search_seconds", jsonNumber(searchSeconds)},
            {"excess", spread(excess)},
            {"expansions", spread(expansions)},
            {"milliseconds", spread(milliseconds)}};
}

std::string BenchSummary::table() const {
    constexpr auto kRow = "{:<18}{:>12}{:>18}{:>12}\n";
    const auto row = [&](const char* name, const Spread& values) {
        return fmt::format(kRow, name, formatNumber(values.median),
                           formatNumber(values.percentile95), formatNumber(values.worst));
    };
    return concat(
        "Queries: ", formatCount(queries), " (", skipped, " skipped for a blocked start or goal, ",
        withoutPath, " without a path)\n", "Expanded: ", formatCount(expanded), " ", noun, "s in ",
        searchSeconds, " s of searching\n",
        mismatches ? concat("Mismatches with the published lengths: ", *mismatches, '\n') : "",
        '\n', fmt::format(kRow, "", "median", "95th percentile", "worst"),
        row("time, ms", milliseconds), row("expansions", expansions),
        row("excess cost, %", excess));
}

std::string benchCsv(std::span<const BenchRow> rows) {
    // With a graph among the maps, a place is one column.
    const bool hasIds = std::ranges::any_of(
        rows, [](const BenchRow& row) { return row.names->graph() != nullptr; });
    const auto place = [hasIds](const World& names, Cell cell) {
        if (names.graph() == nullptr) return hasIds ? csvText(names(cell)) : names(cell);
        return names.graph()->nodeAt(cell).idIsNumber ? names(cell) : csvText(names(cell));
    };
    std::string csv = concat("file,query,", hasIds ? "start,goal" : "start_x,start_y,goal_x,goal_y",
                             ",status,cost,published,excess_percent,expanded,seconds\n");
    for (const BenchRow& row : rows) {
        const QueryOutcome& outcome = row.outcome;
        const bool found = outcome.status == Status::Found;
        csv += concat(csvText(row.file), ',', row.number, ',', place(*row.names, row.query.start),
                      ',', place(*row.names, row.query.goal), ',', statusName(outcome.status), ',',
                      found ? formatDigits(outcome.cost, 12) : "", ',',
                      row.publishedLength ? formatExact(*row.publishedLength) : "", ',',
                      found ? formatNumber(outcome.excess, 6) : "", ',', outcome.expanded, ',',
                      formatDigits(outcome.seconds, 6), '\n');
    }
    return csv;
}

} // namespace pathscope::app
