#include "pathscope/base/detail/zeroed_array.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace pathscope::detail {

void preferLargePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t kLargePage = std::size_t{2} << 20U;
    if (std::align(kLargePage, kLargePage, memory, bytes) != nullptr)
        madvise(memory, bytes / kLargePage * kLargePage, MADV_HUGEPAGE);
#endif
}

} // namespace pathscope::detail
