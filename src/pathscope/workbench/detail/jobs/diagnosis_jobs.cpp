#include "pathscope/workbench/detail/jobs/diagnosis_jobs.hpp"
#include "pathscope/base/detail/flag_advice.hpp"

namespace pathscope::detail {

void DiagnosisJobs::clear() {
    detour_.clear();
    question_.reset();
    for (auto& job : diagnoses_) job.clear();
    quiet_ = Deadline::in(std::chrono::milliseconds(200));
    ++generation_;
    busy_ = true;
}

void DiagnosisJobs::update(const Scene& scene, const Runs& runs, bool fitsInMemory) {
    fitsInMemory_ = fitsInMemory;
    busy_ = fitsInMemory;
    for (std::size_t run = 0; run < runs.size(); ++run)
        hasLoggedCosts_[run] = runs[run].hasLoggedCosts();
    // A small map is worth a short wait, so that its verdict does not flicker during a drag. A
    // large one is left until the edits pause.
    constexpr std::size_t kSmallMap = 10'000;
    const bool isSmall = scene.grid.data().size() <= kSmallMap;
    const std::chrono::milliseconds patience(isSmall ? 8 : 0);
    if (!fitsInMemory || (!isSmall && !quiet_.hasPassed())) return;

    for (std::size_t index = 0; index < runs.size(); ++index) {
        auto& job = diagnoses_[index];
        if (runs[index].isPreparing()) return;
        const Run& run = runs[index];
        if (!job.wasStarted())
            job.start([&grid = run.grid(),
                       options = run.map() != nullptr ? run.map()->options : run.options(),
                       query = Query{scene.start, scene.goal}, earlier = run.sharedMap(),
                       recorded = run.isRecorded() ? std::optional(run.result()) : std::nullopt,
                       figures = run.isRecorded() ? profileOf(run.trace(), run.recording().seconds)
                                                  : Profile{}](Progress& progress) {
                if (!recorded) return diagnose(grid, options, query, progress, earlier.get());
                auto diagnosis = measureQuery(grid, options, query, progress, earlier.get());
                // The ground truth holds for a recorded search too; what its search did, only the
                // audit can say.
                if (diagnosis) {
                    diagnosis->result = *recorded;
                    diagnosis->profile = figures;
                    diagnosis->mesh =
                        findShorterCorridor(*diagnosis->map, recorded->path, progress);
                }
                return diagnosis;
            });
        job.poll(patience);
        if (job.isRunning()) return;
    }
    if (const Diagnosis* asked = question_ ? diagnosis(question_->run) : nullptr;
        asked != nullptr && !detour_.wasStarted())
        detour_.start([&grid = runs[question_->run].grid(), asked, cell = question_->cell](
                          Progress& progress) { return findDetour(grid, *asked, cell, progress); });
    detour_.poll(patience);
    busy_ = detour_.isRunning();
}

const Diagnosis* DiagnosisJobs::figures(std::size_t run) const {
    const Result<Diagnosis>* result = diagnoses_[run].result();
    return result != nullptr && *result ? &**result : nullptr;
}

std::string DiagnosisJobs::obstacle(std::size_t run) const {
    if (!fitsInMemory_)
        return "The ground truth does not fit in the memory budget." +
               flagAdvice(" --memory-budget raises it.");
    const Result<Diagnosis>* result = diagnoses_[run].result();
    return result != nullptr && !*result ? result->error().message : "";
}

void DiagnosisJobs::askForDetour(std::size_t run, Cell cell) {
    if (std::exchange(question_, Question{run, cell}) != Question{run, cell}) {
        detour_.clear();
        busy_ = true;
    }
}

} // namespace pathscope::detail
