#pragma once

#include "pathscope/workbench/detail/scene/scene.hpp"

#include <span>
#include <string_view>

namespace pathscope::detail {

struct BuiltInScene {
    const char* title;
    const char* help;
    std::string_view map;
    std::string_view flags;
    /// The flags of a second configuration to show beside the first, if any.
    std::string_view comparison = {};
    /// Fills in a map and a query that text cannot hold, in place of `map`.
    void (*build)(Scene&) = nullptr;
    Speed pace = {};

    Scene make() const;
};

/// The scenes of the Scenes menu.
std::span<const BuiltInScene> builtInScenes();
/// By its title in lowercase. Null if there is none.
const BuiltInScene* findBuiltInScene(std::string_view name);
/// Makes one of those scenes by its title, or a lesson by its name or number.
Result<Scene> makeBuiltIn(std::string_view name);

} // namespace pathscope::detail
