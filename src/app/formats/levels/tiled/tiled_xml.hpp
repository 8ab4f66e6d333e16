#pragma once

#include "app/formats/json_input.hpp"

namespace pathscope::app {

/// Turns one of Tiled's XML files into the form of its JSON files, so that one reader serves both.
/// `root` is "map", "tileset" or "template". Numbers stay text.
Result<ParsedJson> jsonOfTiledXml(std::string_view text, const char* root);
/// Reads a tileset or a template in either form.
Result<ParsedJson> parseTiledFile(std::string_view text, const char* root);

} // namespace pathscope::app
