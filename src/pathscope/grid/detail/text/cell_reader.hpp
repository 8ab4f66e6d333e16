#pragma once

#include "pathscope/grid/detail/text/text_rows.hpp"
#include "pathscope/grid/detail/tiles/tile_map.hpp"

namespace pathscope::detail {

/// What a reader does about tile types.
enum class TileReading : std::uint8_t {
    None,
    /// It lists them, and still refuses a cell that it does not know.
    Known,
    /// A cell that it does not know becomes a type that needs a cost.
    Any
};

struct TextReading {
    TextMapOptions options = {};
    TileReading tiles = TileReading::None;
};

struct TextLevel {
    TextMap map;
    /// Nothing unless types were asked for, or if there are too many.
    std::optional<TileMap> tiles = {};
    /// Sentences on what was skipped or assumed.
    std::vector<std::string> notes = {};
};

Result<TextLevel> readMapRows(std::span<const TextRow> rows, const RowSplitter& splitter,
                              const TextReading& how);

} // namespace pathscope::detail
