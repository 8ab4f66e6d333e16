#include "pathscope/base/detail/background.hpp"

#include <future>
#include <thread>

namespace pathscope::detail {

struct BackgroundTask::State {
    std::future<void> running;
};

BackgroundTask::BackgroundTask(std::function<void()> work)
    : state_(std::make_unique<State>(State{std::async(std::launch::async, std::move(work))})) {}

BackgroundTask::~BackgroundTask() = default;

bool BackgroundTask::waitFor(std::chrono::milliseconds patience) {
    std::future<void>& running = state_->running;
    if (running.valid() && running.wait_for(patience) == std::future_status::ready) running.get();
    return !running.valid();
}

unsigned usableThreads() { return std::thread::hardware_concurrency(); }

} // namespace pathscope::detail
