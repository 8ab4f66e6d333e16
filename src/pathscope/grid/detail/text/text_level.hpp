#pragma once

#include "pathscope/grid/detail/text/cell_reader.hpp"

namespace pathscope::detail {

/// Reads a text map in whichever form it has: rows, a literal from source code, or a drawing with
/// spaces for its floor. `withTypes` lists its tile types, and lets it hold cells of any name.
Result<TextLevel> readTextLevel(std::string_view text, const TextMapOptions& options,
                                bool withTypes);
/// Reads rows that have already been found, with their tile types.
Result<TextLevel> readRowsWithTypes(std::span<const TextRow> rows);

} // namespace pathscope::detail
