#pragma once

#include "pathscope/grid/detail/text/cell_reader.hpp"
#include "pathscope/grid/detail/text/text_rows.hpp"

#include <optional>

namespace pathscope::detail {

/// The deepest that brackets may be nested.
inline constexpr int kMaxNesting = 64;

/// Returns whether a text has the brackets or quotes of source code or JSON.
bool mayBeLiteral(std::string_view text);

/// Returns whether the last line of a text has a closing bracket or a quote near its end.
bool endsLikeCode(std::string_view line);

/// Reads the rows of a string or array literal in C#, C++, JavaScript, Python or JSON, and skips
/// the declaration, operators and comments around them.
Result<TextLevel> readLiteralMap(std::string_view text, const TextReading& how);

} // namespace pathscope::detail
