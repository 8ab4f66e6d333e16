#pragma once

#include "app/cli/commands.hpp"

#include <functional>

namespace pathscope::app {

struct ChosenQuery {
    /// The query's index in its file.
    std::size_t number = 0;
    Query query;
    /// The scenario's path length, if it holds for these movement rules.
    std::optional<double> publishedLength;
};

/// A visitor is given the file's name, a map with the flags applied, and the queries on that map.
using LevelVisitor =
    std::function<Result<void>(const std::string&, Scene&, std::span<const ChosenQuery>)>;

/// Reads the command's maps one at a time. A map from a .scen file or a trace comes with that
/// file's queries, and any other with seeded random ones. Fails before the first visit if `output`
/// is an input.
Result<void> forEachLevel(const CommonArguments& common, const BatchArguments& batch,
                          const Output& output, const LevelVisitor& visit);

std::vector<Query> plainQueries(std::span<const ChosenQuery> chosen);
unsigned threadsFor(const CommonArguments& common, const BatchArguments& batch, const Grid& grid);

} // namespace pathscope::app
