#pragma once

#include "app/formats/json.hpp"
#include "pathscope/analysis/detail/tuning/query_batch.hpp"
#include "pathscope/grid/detail/worlds/world.hpp"
#include <memory>
#include <string_view>

namespace pathscope::app {

struct BenchRow {
    std::string file;
    /// The query's index in its file.
    std::size_t number = 0;
    /// The start and goal in grid coordinates, and what the user calls the cells of their map.
    Query query;
    std::shared_ptr<const World> names;
    QueryOutcome outcome;
    /// The scenario's path length, if it holds for these movement rules.
    std::optional<double> publishedLength;

    bool isMismatch() const;
};

struct BenchSummary {
    explicit BenchSummary(std::span<const BenchRow> rows);

    std::size_t queries = 0;
    std::string_view noun = "cell";
    std::size_t skipped = 0;
    std::size_t withoutPath = 0;
    std::optional<std::size_t> mismatches;
    std::uint64_t expanded = 0;
    double searchSeconds = 0;
    Spread milliseconds;
    Spread expansions;
    Spread excess;

    Json json() const;
    std::string table() const;
};

std::string benchCsv(std::span<const BenchRow> rows);

} // namespace pathscope::app
