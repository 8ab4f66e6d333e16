#pragma once

#include "app/formats/json.hpp"
#include "pathscope/analysis/detail/findings/finding.hpp"
#include "pathscope/grid/detail/worlds/world.hpp"

namespace pathscope::app {

/// The flags that apply a fix.
std::string fixFlags(const Fix& fix, const World& names);

/// A finding, as every command writes it.
Json findingJson(const Finding& finding, const World& names);
/// Adds those of the two that the finding has.
void addAgentAndFrame(Json& json, const Finding& finding);

} // namespace pathscope::app
