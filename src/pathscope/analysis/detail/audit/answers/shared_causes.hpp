#pragma once

#include "pathscope/analysis/detail/audit/answers/level_answers.hpp"
#include <list>
#include <vector>

namespace pathscope::detail {

/// Looks across the searches that have no events for the reasons behind their wrong answers. One
/// path proves only that it is wrong, but many can show what the game believes about its world.
class SharedCauses {
public:
    /// Takes the searches in order. `search` is as it is to be kept, and `whole` has its edits
    /// applied.
    void add(const SharedRecording& search, const RecordedSearch& whole, std::uint32_t number,
             const Audit& audit, const EditFrames& frames, const Progress& progress);
    /// The groups so far, for AuditSummary::regroup.
    std::vector<AuditSummary::Group> explain(const EditFrames& frames, const Progress& progress);

private:
    LevelAnswers& levelOf(const RecordedSearch& search, std::uint32_t number,
                          const SearchOptions& rules, const EditFrames& frames,
                          const Progress& progress);

    /// One for each of the last few sets of rules, the most recently used last.
    std::list<LevelAnswers> levels_;
    /// What is left of the levels before them.
    std::vector<AuditSummary::Group> earlierGroups_;
    Symptoms earlierRest_;
    bool missedOnlyLongRoutes_ = true;
};

} // namespace pathscope::detail
