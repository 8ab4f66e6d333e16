#pragma once

#include "pathscope/analysis/detail/tuning/tuning.hpp"
#include "pathscope/workbench/detail/jobs/job.hpp"
#include "pathscope/workbench/detail/playback/run.hpp"

namespace pathscope::detail {

/// What is worked out over many queries, off the frame loop: the tuning, and the heat map of
/// expansions. Both use the scene's listed queries, or else seeded ones.
class TuningJobs {
public:
    /// The tuning works on a copy of the scene, and goes on through edits.
    void start(const Scene& scene, const SearchOptions& options, TuningRequest request,
               int seededQueries, std::uint64_t mapRevision, MemoryBudget memory);
    void cancel() { tuning_.clear(); }
    bool isTuning() const { return tuning_.isRunning(); }
    double share() const { return tuning_.share(); }
    const Result<TuningReport>* report() const { return tuning_.result(); }
    /// Whether the map or the movement rules are no longer those that were tuned for.
    bool isOutdated(const SearchOptions& options, std::uint64_t mapRevision) const;

    /// Call in each frame that shows the heat map.
    void wantHeat(const Scene& scene, const Runs& runs, int seededQueries,
                  std::uint64_t mapRevision, MemoryBudget memory);
    /// For each cell. Null until it is ready.
    const std::vector<std::uint32_t>* heat(std::size_t run) const;
    /// Changes with the heat map.
    std::uint64_t heatGeneration() const { return heatGeneration_; }
    /// Call before the scene changes.
    void stopReading();

    /// Call once a frame.
    void update();
    bool isBusy() const { return tuning_.isRunning() || heat_.isRunning(); }

private:
    Job<Result<TuningReport>> tuning_;
    SearchOptions tunedOptions_;
    std::uint64_t tunedRevision_ = 0;

    Job<std::vector<std::vector<std::uint32_t>>> heat_;
    /// Everything that the heat map depends on.
    std::string heatKey_;
    std::uint64_t heatGeneration_ = 0;
};

} // namespace pathscope::detail
