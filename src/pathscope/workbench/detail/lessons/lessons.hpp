#pragma once

#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::detail {

/// A scene that shows one idea, with the comparison set up.
struct Lesson {
    /// The name that --lesson takes.
    std::string_view name;
    const char* title;
    Grid (*map)();
    Query query;
    /// The flags of the main search, and then of each comparison.
    std::array<const char*, 3> configurations;
    /// Writes the caption from the result of each configuration.
    std::string (*caption)(std::span<const SearchResult>);

    Scene make() const;
};

std::span<const Lesson> lessons();

} // namespace pathscope::detail
