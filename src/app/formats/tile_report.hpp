#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::app {

/// Fails while the meaning of some tile types is not clear. The error lists them, with the flags
/// that answer it.
Result<void> checkTilesAreClear(const Scene& scene);
/// What the scene's table makes of the types that it names, in a sentence. Empty without a table.
std::string describeTileTable(const Scene& scene);
/// A sentence for each thing about the table that is probably a mistake.
std::vector<std::string> tileTableWarnings(const Scene& scene);

} // namespace pathscope::app
