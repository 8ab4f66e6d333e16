#pragma once

// Results in words, the same in the window and on the command line.

#include "pathscope/analysis/detail/tuning/tuning.hpp"
#include "pathscope/search/search.hpp"
#include "pathscope/workbench/detail/playback/run.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::detail {

/// "Path found", "No path", ...
std::string statusHeadline(Status status);
/// Sentences on what the algorithm ignores on this map, or on where a preset's library would answer
/// differently; or an empty string. A preset among the `typed` settings counts though others change
/// it.
std::string caveatOn(const Scene& scene, const Settings& typed = {});
/// "Cost 76, 7 cells, 3 turns; 11 cells expanded."
std::string describeResult(const SearchResult& result, const Scene& scene);

/// The headline and the description of a run that has ended. Of a recorded search they say only
/// what it reported, which may be untrue.
std::string headlineOf(const Run& run);
std::string describeEnd(const Run& run, const Scene& scene);

std::string describeTables(std::uint64_t bytes, double seconds);
/// What a setting gains over the one that the tuning began with, and how sure its limit is.
/// By Expansions, it leaves out the time.
std::string describeGain(const TuningReport& report, const TriedSetting& setting,
                         WorkMeasure measure = WorkMeasure::Time);
inline constexpr std::string_view kWhoseTimes =
    "All times are of pathscope's own C++ search, and not of your game's.";
std::string describeCertainty(const TuningReport& report, const TriedSetting& setting);
std::string describeTiming(const TriedSetting& setting);

/// A limit on the weight, which an H of 0 does not have.
std::string describeWeightLimit(std::optional<double> weight);

/// A number, or "unknown" for a cost that a recording did not log.
std::string formatPathCost(double cost, int decimals = 3);

} // namespace pathscope::detail
