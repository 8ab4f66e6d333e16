#pragma once

#include "pathscope/base/detail/progress.hpp"

#include <algorithm>
#include <chrono>

namespace pathscope::detail {

/// Returns the seconds since some fixed moment.
using TimeSource = double (*)();

inline double steadySeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

/// Times work that may be shorter than a tick of the clock. A browser's clock ticks every 0.1 to
/// 1 ms, so most readings of a short search are 0, and the rest a whole tick. Their mean is right,
/// once there are enough of them.
class Stopwatch {
public:
    /// Waits for a few ticks, to learn their length.
    explicit Stopwatch(TimeSource source = steadySeconds) : clock_(source) {
        double last = nextTick(clock_());
        for (int left = 3; left > 0; --left) {
            const double next = nextTick(last);
            tick_ = std::min(tick_, next - last);
            last = next;
        }
    }

    TimeSource clock() const { return clock_; }
    /// Whether one reading can miss a whole search.
    bool isCoarse() const { return tick_ > 2e-6; }
    /// Whether readings with this sum are true to a few percent. Past a twentieth of a second, it
    /// settles for less.
    bool isEnough(double seconds) const { return seconds >= std::min(20 * tick_, 0.05); }

    /// Calls `read`, which returns the seconds that it measured, until they are enough. Returns
    /// their mean. A fine clock needs one call.
    template <class Read> double mean(const Read& read, const Progress& progress) const {
        double sum = read();
        double count = 1;
        for (; isCoarse() && !isEnough(sum) && !progress.isCanceled(); ++count) sum += read();
        return sum / count;
    }

private:
    double nextTick(double after) const {
        double now = clock_();
        while (now <= after) now = clock_();
        return now;
    }

    TimeSource clock_;
    double tick_ = 1;
};

} // namespace pathscope::detail
