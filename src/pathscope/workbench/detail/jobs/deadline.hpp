#pragma once

#include <chrono>

namespace pathscope::detail {

/// The time at which work that is spread over frames must stop for this frame.
class Deadline {
public:
    using Clock = std::chrono::steady_clock;

    static Deadline never() { return Deadline(Clock::time_point::max()); }
    static Deadline in(std::chrono::milliseconds time) { return Deadline(Clock::now() + time); }

    bool hasPassed() const { return end_ != Clock::time_point::max() && Clock::now() >= end_; }

private:
    explicit Deadline(Clock::time_point end) : end_(end) {}

    Clock::time_point end_;
};

} // namespace pathscope::detail
