#pragma once

#include "pathscope/grid/detail/text/text_rows.hpp"

#include <optional>

namespace pathscope::detail {

inline constexpr int kMaxNesting = 64;

/// Whether a text has the brackets or quotes of source code or JSON.
bool mayBeLiteral(std::string_view text);

/// Whether a last line closes a bracket, a quote or a statement.
bool endsLikeCode(std::string_view line);

/// Reads the rows of a string or array literal in C#, C++, JavaScript, Python or JSON, and skips
/// the declaration, operators and comments around them.
Result<TextMap> readLiteralMap(std::string_view text, const TextMapOptions& options);

} // namespace pathscope::detail
