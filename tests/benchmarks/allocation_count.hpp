#pragma once

#include <cstddef>

namespace pathscope::benchmark {

/// How often operator new has been called.
std::size_t allocationCount();

} // namespace pathscope::benchmark
