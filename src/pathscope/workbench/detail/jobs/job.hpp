#pragma once

#include "pathscope/base/detail/progress.hpp"

#include <memory>
#include <optional>

namespace pathscope::detail {

/// Runs work in the background, and keeps its result. The work may read the scene, because the
/// workbench clears every job before it changes anything.
template <class T> class Job {
public:
    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { clear(); }

    /// `work` takes a Progress, and returns soon after that is canceled.
    template <class Work> void start(Work work) {
        clear();
        progress_ = std::make_unique<Progress>();
        task_.emplace(
            [this, work = std::move(work)]() mutable { result_.emplace(work(*progress_)); });
    }

    /// Cancels the work, waits for it and forgets the result.
    void clear() {
        if (progress_) progress_->cancel();
        task_.reset();
        progress_.reset();
        result_.reset();
    }

    /// Takes the result if the work ends within `patience`.
    void poll(std::chrono::milliseconds patience) {
        if (isRunning() && task_->waitFor(patience)) task_.reset();
    }

    bool wasStarted() const { return progress_ != nullptr; }
    bool isRunning() const { return task_.has_value(); }
    double share() const { return progress_ ? progress_->share() : 0; }
    const T* result() const { return !isRunning() && result_ ? &*result_ : nullptr; }
    T* result() { return !isRunning() && result_ ? &*result_ : nullptr; }

private:
    std::unique_ptr<Progress> progress_;
    std::optional<BackgroundTask> task_;
    /// Only the work may touch this while it runs.
    std::optional<T> result_;
};

} // namespace pathscope::detail
