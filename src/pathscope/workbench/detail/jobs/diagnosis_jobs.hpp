#pragma once

#include "pathscope/analysis/detail/verdict/detour.hpp"
#include "pathscope/workbench/detail/jobs/job.hpp"
#include "pathscope/workbench/detail/playback/playback.hpp"

namespace pathscope::detail {

inline constexpr std::size_t kMaxRuns = 4;

/// Works out, off the frame loop, what the panels say about the runs: their diagnoses, one at a
/// time, and the detour that the user asked for.
class DiagnosisJobs {
public:
    /// Stops all work. Call before the scene changes.
    void clear();
    /// Call once a frame. Without `fitsInMemory`, nothing is worked out.
    void update(const Scene& scene, const Runs& runs, bool fitsInMemory);
    bool isBusy() const { return busy_; }

    /// Returns null until the diagnosis is ready, and for a run whose costs are not the map's.
    const Diagnosis* diagnosis(std::size_t run) const {
        return hasLoggedCosts_[run] ? nullptr : figures(run);
    }
    /// The same for any run. Its ground truth may not apply: read only the result, the profile and
    /// the mesh.
    const Diagnosis* figures(std::size_t run) const;
    /// Why there will be no diagnosis, or empty.
    std::string obstacle(std::size_t run) const;
    double share(std::size_t run) const { return diagnoses_[run].share(); }
    /// Changes with every clear().
    std::uint64_t generation() const { return generation_; }

    /// Starts on the detour through a cell, in place of any other.
    void askForDetour(std::size_t run, Cell cell);
    /// Null until the detour has been asked for and is ready.
    const Detour* detour(std::size_t run, Cell cell) const {
        return question_ == Question{run, cell} ? detour_.result() : nullptr;
    }

private:
    struct Question {
        std::size_t run;
        Cell cell;
        friend bool operator==(Question, Question) = default;
    };

    std::array<Job<Result<Diagnosis>>, kMaxRuns> diagnoses_;
    /// After the diagnoses, since it reads one and must be stopped first.
    Job<Detour> detour_;
    std::optional<Question> question_;
    Deadline quiet_ = Deadline::never();
    std::uint64_t generation_ = 0;
    std::array<bool, kMaxRuns> hasLoggedCosts_{};
    bool fitsInMemory_ = true;
    bool busy_ = true;
};

} // namespace pathscope::detail
