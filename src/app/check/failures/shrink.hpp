#pragma once

#include "app/check/questions/question.hpp"
#include <functional>

namespace pathscope::app {

/// Fewer questions come first, then fewer cells, fewer walls and rough cells, and nearer ends.
bool isSimpler(const Sequence& a, const Sequence& b);

/// Makes a failing sequence simpler for as long as it still fails, or until `isOutOfTime`.
Sequence shrink(Sequence failing, const std::function<bool(const Sequence&)>& fails,
                const std::function<bool()>& isOutOfTime);

} // namespace pathscope::app
