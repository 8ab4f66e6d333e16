#pragma once

#include "app/formats/document.hpp"
#include "app/formats/json_input.hpp"

namespace pathscope::app {

inline constexpr int kSceneVersion = 1;
inline constexpr auto kSceneKey = "pathscope_scene";

Result<Document> readSceneFile(const ParsedJson& json);
/// Refuses a scene too large to be read back.
Result<std::string> writeSceneFile(const Scene& scene, const SavedView& view);

} // namespace pathscope::app
