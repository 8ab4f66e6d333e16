// Who runs the work that is too long for a frame. With threads it is desktop/background.cpp, and
// in a browser, which has none, web/background.cpp runs it in slices between the frames.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace pathscope::detail {

/// A function that runs beside the frame loop.
class BackgroundTask {
public:
    explicit BackgroundTask(std::function<void()> work);
    BackgroundTask(const BackgroundTask&) = delete;
    BackgroundTask& operator=(const BackgroundTask&) = delete;
    /// Waits for the function to return.
    ~BackgroundTask();

    /// Returns whether the function has returned, after waiting at most this long for that.
    bool waitFor(std::chrono::milliseconds patience);

    struct State;

private:
    std::unique_ptr<State> state_;
};

/// Ends a task's slice if its time is up. Long loops call this, or Progress does for them. No lock
/// may be held.
#ifdef PATHSCOPE_SLICED_TASKS
void allowPause();
#else
inline void allowPause() {}
#endif

/// How many tasks can run at once.
unsigned usableThreads();

} // namespace pathscope::detail
