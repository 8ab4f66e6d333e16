#pragma once

#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::detail {

/// A caption, and the step that it is about.
struct Slide {
    Step step = 0;
    const char* caption = nullptr;
};

/// A scene that shows one idea, with the comparison set up.
struct Lesson {
    /// The name that --lesson takes.
    std::string_view name;
    const char* title;
    Grid (*map)();
    Query query;
    /// The flags of the main search, and then of each comparison.
    std::array<const char*, 3> configurations;
    /// The captions on the way, from step 0. Those that are not needed stay null.
    std::array<Slide, 6> slides;
    /// Writes the last caption from the result of each configuration.
    std::string (*conclusion)(std::span<const SearchResult>);
    /// Without a `map`, the map, the query and the rules are those of this built-in scene.
    const char* builtInScene = nullptr;

    Scene make() const;
    /// The last slide that does not come after this step.
    const Slide& slideAt(Step step) const;
    /// The step of the first slide after this one, or kNever for the conclusion.
    Step nextSlide(Step step) const;
};

/// A lesson's number is its place here, from 0.
std::span<const Lesson> lessons();

} // namespace pathscope::detail
