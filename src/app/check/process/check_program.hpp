#pragma once

#include "app/check/check.hpp"
#include <string>
#include <vector>

namespace pathscope::app {

/// Checks the program that these words start, with the usual timeout. A web page cannot, and so is
/// built without the check's code.
Result<CheckResult> checkProgram(const std::vector<std::string>& command,
                                 const CheckOptions& options, Progress& progress);

} // namespace pathscope::app
