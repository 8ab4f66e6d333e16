#pragma once

#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::app {

/// A scene's map as its file has it, before any reorientation.
std::shared_ptr<const detail::Scene> originalOf(const detail::Scene& scene);

} // namespace pathscope::app
