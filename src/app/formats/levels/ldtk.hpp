#pragma once

#include "app/formats/json_input.hpp"
#include "app/formats/levels/load_options.hpp"

namespace pathscope::app {

/// Reads the IntGrid layers and the entities of one level, from a project or the level's own file.
Result<Level> readLdtk(const ParsedJson& json, const FilePath& folder, const LoadOptions& options,
                       Reading& reading);

} // namespace pathscope::app
