#pragma once

#include "pathscope/base/detail/progress.hpp"

#include <future>
#include <memory>
#include <optional>

namespace pathscope::detail {

/// Runs work on a thread of its own, and keeps its result. The work may read the scene, because the
/// workbench clears every job before it changes anything.
template <class T> class Job {
public:
    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { clear(); }

    /// `work` takes a Progress, and returns soon after that is cancelled.
    template <class Work> void start(Work work) {
        clear();
        progress_ = std::make_unique<Progress>();
        running_ = std::async(std::launch::async, std::move(work), std::ref(*progress_));
    }

    /// Cancels the work, waits for it and forgets the result.
    void clear() {
        if (progress_) progress_->cancelled = true;
        running_ = {};
        progress_.reset();
        result_.reset();
    }

    /// Takes the result if the work ends within `patience`.
    void poll(std::chrono::milliseconds patience) {
        if (isRunning() && running_.wait_for(patience) == std::future_status::ready)
            result_.emplace(running_.get());
    }

    bool wasStarted() const { return progress_ != nullptr; }
    bool isRunning() const { return running_.valid(); }
    double share() const { return progress_ ? progress_->share() : 0; }
    const T* result() const { return result_ ? &*result_ : nullptr; }

private:
    std::unique_ptr<Progress> progress_;
    std::future<T> running_;
    std::optional<T> result_;
};

} // namespace pathscope::detail
