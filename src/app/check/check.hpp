#pragma once

#include "app/check/check_options.hpp"
#include "app/check/failures/failure.hpp"
#include "app/check/pathfinder.hpp"
#include <cstdint>
#include <string>
#include <vector>

namespace pathscope::app {

struct CheckResult {
    /// The questions that found the rules, and those of shrinking, are not counted.
    std::uint64_t queries = 0;
    std::uint64_t failedQueries = 0;
    /// The rules and habits, in words.
    std::string rules;
    SearchModel model;
    /// At most one each of wrong answers, crashes, hangs and unreadable answers. The one that says
    /// most about the bug is first.
    std::vector<Failure> failures;
    std::vector<Finding> advice;
    /// What was not checked, and why.
    std::vector<std::string> notes;
};

/// Tests a pathfinder in four steps: it finds its rules by asking, has the audit judge its answers
/// to random questions, shrinks a failure, and looks for the cause by experiment.
Result<CheckResult> checkPathfinder(Pathfinder& pathfinder, const CheckOptions& options,
                                    Progress& progress);

} // namespace pathscope::app
