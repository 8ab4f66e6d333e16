#pragma once

#include "app/formats/json_input.hpp"
#include "app/formats/levels/load_options.hpp"

namespace pathscope::app {

/// Paths in the map are relative to `folder`.
Result<Level> readTiledJson(const ParsedJson& json, const FilePath& folder,
                            const LoadOptions& options, Reading& reading);
Result<Level> readTmx(std::string_view text, const FilePath& folder, const LoadOptions& options,
                      Reading& reading);

} // namespace pathscope::app
