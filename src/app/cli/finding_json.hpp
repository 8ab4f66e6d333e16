#pragma once

#include "app/formats/json.hpp"
#include "pathscope/analysis/detail/findings/finding.hpp"

namespace pathscope::app {

/// The flags that apply a fix.
std::string fixFlags(const Fix& fix, const Coordinates& coordinates);

/// A finding, as every command writes it.
Json findingJson(const Finding& finding, const Coordinates& coordinates);

} // namespace pathscope::app
