#pragma once

#include "pathscope/analysis/detail/verdict/diagnosis.hpp"

namespace pathscope::detail {

/// Runs the same query under other options, and returns how many cells that expands.
using TryOptions = std::function<std::uint64_t(const SearchOptions&)>;

/// Turns a diagnosis's figures into causes, each with its fixes.
std::vector<Finding> findCauses(const Diagnosis& diagnosis, Coordinates coordinates,
                                const TryOptions& tryOptions);

} // namespace pathscope::detail
