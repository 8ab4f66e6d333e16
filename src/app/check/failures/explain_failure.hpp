#pragma once

#include "app/check/failures/failure.hpp"
#include <span>

namespace pathscope::app {

/// Gives a failure the cause that asking again shows, and fits the audit's words to a check.
/// `examples` are other questions that failed, and `taken` the directions of all the paths.
/// Returns whether the cause accounts for those too.
bool explainFailure(Failure& failure, std::span<const Question> examples, DirectionSet taken,
                    Interview& interview, Judge& judge);

} // namespace pathscope::app
