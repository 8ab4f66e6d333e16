#include "pathscope/analysis/detail/checks/time_outside_loop.hpp"

#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"

namespace pathscope::detail {

void checkTimeOutsideLoop(Examination& exam) {
    const double milliseconds = 1000 * exam.search.seconds.value_or(0);
    const std::uint64_t expanded = exam.search.expansions;
    if (!spendsTimeOutsideLoop(milliseconds, expanded)) return;
    addCause(
        exam, Cause::TimeOutsideLoop, FindingKind::WastedWork, Severity::Advice,
        {0,
         exam.history.source,
         concat("The search took ", milliseconds, " ms for ", countOf(expanded, "expansion"),
                ", or ", milliseconds / static_cast<double>(expanded),
                " ms each. An expansion takes microseconds, so that time went to something else, "
                "such as setting up the whole map, or a pause to compile or to collect garbage."),
         {},
         exam.search.seconds});
}

} // namespace pathscope::detail
