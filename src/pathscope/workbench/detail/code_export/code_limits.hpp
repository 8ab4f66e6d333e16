#pragma once

// What each form of exported code can hold, and where it differs from pathscope's own search.

#include "pathscope/workbench/detail/code_export/code_template.hpp"

namespace pathscope::detail {

/// Why code of this form cannot honor the map's options. It is empty if it can.
std::string whyNoCode(const Prepared& map, Language language, CodeScope scope);
/// What the user must know of the code's units and costs, if anything.
std::string codeCaveat(const Prepared& map, Language language, CodeScope scope);
/// Whether a diagonal costs the root of 2 straight steps, or a rounding of that such as 14 to 10.
bool hasRootOfTwoDiagonal(const Prepared& map);

} // namespace pathscope::detail
