#pragma once

#include "pathscope/analysis/detail/tuning/tuning.hpp"
#include "pathscope/workbench/detail/jobs/job.hpp"
#include "pathscope/workbench/detail/playback/run.hpp"
#include "pathscope/workbench/detail/session/recorded_searches.hpp"
#include "pathscope/workbench/detail/session/session_levels.hpp"
#include <limits>

namespace pathscope::detail {

/// The play session that a tuning ran on.
struct TunedSession {
    SharedSnapshot snapshot;
    std::vector<SessionLevel> levels;
    /// The cheapest ground on any of them, and the position of a search that had it.
    double cheapestGround = std::numeric_limits<double>::infinity();
    std::uint32_t searchOnCheapest = 0;
    /// Says how many queries of the sample are in none of the levels.
    std::string leftOut = {};

    /// The position among the session's rows of the search that asked a query.
    std::uint32_t searchOf(const QueryScore& score) const {
        return levels[score.level].searches[score.index];
    }
};

/// The background work over many queries: tuning, and the heat map of expansions. Both use the
/// scene's listed queries, or else `randomCount` seeded random ones.
class TuningJobs {
public:
    /// The tuning works on a copy of the scene, and goes on through edits. With a `session`, it
    /// runs a sample of that one's queries instead, each on the map as it was then.
    void start(const Scene& scene, const SearchOptions& options, TuningRequest request,
               int randomCount, std::uint64_t mapRevision, MemoryBudget memory,
               SharedSnapshot session = {});
    void cancel() { tuning_.clear(); }
    bool isTuning() const { return tuning_.isRunning(); }
    double share() const { return tuning_.share(); }
    const Result<TuningReport>* report() const { return tuning_.result(); }
    /// Null unless there is a report, and it is on a session.
    const TunedSession* session() const { return report() != nullptr ? session_.get() : nullptr; }
    /// Whether the map or the movement rules are no longer those that were tuned for.
    bool isOutdated(const Run& run, std::uint64_t mapRevision) const;

    /// Starts on the heat map, unless it is up to date. Call before each frame that shows it.
    void wantHeat(const Scene& scene, const Runs& runs, int randomCount, std::uint64_t mapRevision,
                  MemoryBudget memory);
    /// How often each cell was expanded over all the queries. Null until the heat map is ready.
    const std::vector<std::uint32_t>* heat(std::size_t run) const;
    /// A number that changes whenever the heat map does.
    std::uint64_t heatGeneration() const { return heatGeneration_; }
    /// Stops the heat map's job, which reads the scene. Call before the scene changes.
    void stopReading();

    /// Call once a frame.
    void update();
    bool isBusy() const { return tuning_.isRunning() || heat_.isRunning(); }

private:
    Job<Result<TuningReport>> tuning_;
    /// Only the work may touch its levels while it runs.
    std::shared_ptr<TunedSession> session_;
    SearchOptions tunedOptions_;
    std::size_t tunedEdgesHash_ = 0;
    std::uint64_t tunedRevision_ = 0;

    Job<std::vector<std::vector<std::uint32_t>>> heat_;
    /// Everything that the heat map depends on.
    std::string heatKey_;
    std::uint64_t heatGeneration_ = 0;
};

} // namespace pathscope::detail
