#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"

namespace pathscope::detail {

void checkInexactAlgorithm(Examination& exam) {
    const Diagnosis& own = *exam.context.own;
    if (!own.seeksShortest)
        exam.log.findings.push_back(
            {FindingKind::InexactAlgorithm, Severity::Advice, "May miss the shortest path",
             own.map->options.algorithm == Algorithm::Greedy
                 ? "Greedy best-first follows H alone, and ignores what the way so far has cost."
                 : "Breadth-first search counts moves, and here some moves cost more than "
                   "others."});
    // An audit holds only an algorithm that promises the shortest path to it.
    if (own.excess() > 0 && exam.log.count(FindingKind::LongerPath) == 0)
        exam.log.findings.push_back(exam.log.findingOf(FindingKind::LongerPath, Severity::Advice,
                                                       {0, exam.search.goal, {}}));
}

} // namespace pathscope::detail
