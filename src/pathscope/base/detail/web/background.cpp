#include "pathscope/base/detail/background.hpp"

#include "pathscope/base/detail/web/coroutine.hpp"

#include <algorithm>
#include <utility>
#include <vector>

/// Asks the page to call pathscope_run_tasks when the browser is idle.
extern "C" void page_schedule_tasks();

namespace pathscope::detail {

using SliceClock = std::chrono::steady_clock;

struct BackgroundTask::State {
    explicit State(std::function<void()> work) : coroutine(std::move(work)) {}

    Coroutine coroutine;
    SliceClock::time_point sliceEnd;
};

namespace {

/// A page has one thread, and so one scheduler.
struct Scheduler {
    /// The tasks that have not ended, with the one that has waited longest first.
    std::vector<BackgroundTask::State*> waiting;
    BackgroundTask::State* running = nullptr;

    void runUntil(BackgroundTask::State& task, SliceClock::time_point end) {
        std::erase(waiting, &task);
        task.sliceEnd = end;
        BackgroundTask::State* outer = std::exchange(running, &task);
        task.coroutine.resume();
        running = outer;
        if (!task.coroutine.hasEnded()) waiting.push_back(&task);
    }
};

Scheduler scheduler;

} // namespace

BackgroundTask::BackgroundTask(std::function<void()> work)
    : state_(std::make_unique<State>(std::move(work))) {
    scheduler.waiting.push_back(state_.get());
    page_schedule_tasks();
}

BackgroundTask::~BackgroundTask() { scheduler.runUntil(*state_, SliceClock::time_point::max()); }

bool BackgroundTask::waitFor(std::chrono::milliseconds patience) {
    if (patience.count() > 0) scheduler.runUntil(*state_, SliceClock::now() + patience);
    return state_->coroutine.hasEnded();
}

void allowPause() {
    BackgroundTask::State* task = scheduler.running;
    if (task != nullptr && SliceClock::now() >= task->sliceEnd) task->coroutine.pause();
}

unsigned usableThreads() { return 1; }

/// Gives the next task a slice, and asks for another call if any is left.
extern "C" void pathscope_run_tasks(int milliseconds) {
    if (scheduler.waiting.empty()) return;
    scheduler.runUntil(*scheduler.waiting.front(),
                       SliceClock::now() + std::chrono::milliseconds(milliseconds));
    if (!scheduler.waiting.empty()) page_schedule_tasks();
}

} // namespace pathscope::detail
