#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/base/detail/progress.hpp"

#include <functional>

namespace pathscope::app {

/// Runs `work`, and shows its progress on standard error if that is a terminal.
void withProgressBar(const Progress& progress, const std::function<void()>& work);

} // namespace pathscope::app
