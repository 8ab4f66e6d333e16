#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"

namespace pathscope::detail {

void checkGrazedWall(Examination& exam) {
    if (!exam.path.grazingLeg) return;
    const auto [from, to] = *exam.path.grazingLeg;
    // Whoever declares a corner rule has chosen what a diagonal may touch.
    if (!exam.path.isSmoothed && (exam.search.stated().cornerCutting ||
                                  exam.search.options.algorithm == Algorithm::ThetaStar))
        return;
    addCause(exam, Cause::GrazesWall, FindingKind::CornerSqueeze, Severity::Advice,
             {exam.history.lastStep(), from,
              concat("The path's leg from ", exam.name(from), " to ", exam.name(to),
                     " touches a wall, where a body of any width catches.")});
}

} // namespace pathscope::detail
