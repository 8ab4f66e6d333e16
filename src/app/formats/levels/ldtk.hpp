#pragma once

#include "app/formats/json_input.hpp"
#include "app/formats/levels/load_options.hpp"

namespace pathscope::app {

/// Reads one IntGrid layer of a project or of a level's own file. Anything but 0 is a wall.
Result<PlacedGrid> readLdtk(const ParsedJson& json, const FilePath& folder,
                            const LoadOptions& options, Reading& reading);

} // namespace pathscope::app
