#pragma once

#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::detail {

/// Sentences on where the library that a preset is named for would answer this scene differently.
/// Empty if nothing of the kind is known.
std::string presetCaveats(const Scene& scene, const SearchOptions& options,
                          std::string_view preset);
/// The same, without what depends on the start and the goal.
std::string presetCaveatsOnMap(const Scene& scene, const SearchOptions& options,
                               std::string_view preset);
/// The preset among the typed settings, or else the one that the options match. Empty if neither.
std::string_view presetInUse(const SearchOptions& options, const Settings& typed = {});

} // namespace pathscope::detail
