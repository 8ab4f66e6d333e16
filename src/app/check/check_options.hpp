#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <cstdint>
#include <memory>
#include <optional>

namespace pathscope::app {

/// The seconds that a program has for each answer.
inline constexpr double kUsualTimeout = 5;

struct CheckOptions {
    /// The program is held to the rules that are declared. The others are found by asking.
    SearchOptions rules;
    DeclaredRules declared;
    bool hasTerrain = false;
    /// A map to ask about in place of generated ones. It has a free cell.
    std::shared_ptr<const Grid> level;
    std::uint64_t queries = 1000;
    std::uint64_t seed = 1;
    /// A path may be this many percent longer than the shortest.
    std::optional<double> maxExcess;
};

} // namespace pathscope::app
