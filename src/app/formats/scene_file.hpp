#pragma once

#include "app/formats/document.hpp"
#include "app/formats/json.hpp"
#include "app/formats/json_input.hpp"
#include "app/formats/levels/graph_json.hpp"

namespace pathscope::app {

/// The newest version. A scene on plain squares is still written as version 1.
inline constexpr int kSceneVersion = 2;
inline constexpr auto kSceneKey = "pathscope_scene";

/// The members of a scene file that describe the view.
Result<SavedView> readSavedView(const ParsedJson& json);
Json savedViewJson(const SavedView& view);

Result<Document> readSceneFile(JsonWithGraph parsed);
/// Refuses a scene too large to be read back.
Result<std::string> writeSceneFile(const Scene& scene, const SavedView& view);

} // namespace pathscope::app
