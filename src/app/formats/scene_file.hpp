#pragma once

#include "app/formats/document.hpp"
#include "app/formats/json.hpp"
#include "app/formats/json_input.hpp"
#include "app/formats/levels/graph_json.hpp"

namespace pathscope::app {

inline constexpr int kSceneVersion = 2;
inline constexpr auto kSceneKey = "pathscope_scene";

/// A trace as saved work holds it.
struct SavedTrace {
    std::string text;
    /// The flags that replace the rules in its headers.
    Settings rules;
    /// The number of the search that the scene was made from.
    std::uint64_t search = 0;
    /// What savedLevelJson makes of the trace's level, or null.
    Json level = {};
};

Result<Document> readSceneFile(JsonWithGraph parsed);
/// Refuses a scene too large to be read back.
Result<std::string> writeSceneFile(const Scene& scene, const SavedView& view,
                                   const SavedTrace* trace = nullptr);

/// Gives a scene the captions of the lesson with this name, if it is that lesson or its experiment.
/// They would not be true of any other.
void restoreLesson(Scene& scene, std::string_view name);

} // namespace pathscope::app
