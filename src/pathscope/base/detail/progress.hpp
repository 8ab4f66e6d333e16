#pragma once

#include "pathscope/base/detail/background.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace pathscope::detail {

/// How far a long computation has come. The worker counts up; another thread may read the counts or
/// cancel the work.
struct Progress {
    std::atomic<std::uint64_t> done = 0;
    std::atomic<std::uint64_t> total = 0;

    void cancel() { canceled_ = true; }
    /// The worker asks this often, and may be paused here.
    bool isCanceled() const {
        allowPause();
        return canceled_;
    }
    /// Counts `amount` more units as done. Returns false if the work has been canceled.
    bool advance(std::uint64_t amount) {
        done += amount;
        return !isCanceled();
    }
    /// The fraction of the work that is done, from 0 to 1.
    double share() const {
        return std::min(1.0, static_cast<double>(done) /
                                 static_cast<double>(std::max<std::uint64_t>(total, 1)));
    }

private:
    std::atomic<bool> canceled_ = false;
};

} // namespace pathscope::detail
