#pragma once

#include "app/check/check_options.hpp"
#include "app/check/failures/failure.hpp"

namespace pathscope::app {

/// Finds out whether a failure comes by itself, only after other queries, or only at times, and
/// shrinks it. It spends a limited time on that. The result has been seen to fail.
Failure smallestFailure(const FailureGroup& group, Interview& interview, Judge& judge,
                        const CheckOptions& options);

} // namespace pathscope::app
