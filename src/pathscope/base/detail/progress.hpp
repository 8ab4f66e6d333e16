#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace pathscope::detail {

/// Shared between long work and whoever waits for it.
struct Progress {
    std::atomic<std::uint64_t> done = 0;
    std::atomic<std::uint64_t> total = 0;
    std::atomic<bool> cancelled = false;

    /// Returns whether to go on.
    bool advance(std::uint64_t amount) {
        done += amount;
        return !cancelled;
    }
    double share() const {
        return std::min(1.0, static_cast<double>(done) /
                                 static_cast<double>(std::max<std::uint64_t>(total, 1)));
    }
};

} // namespace pathscope::detail
