#pragma once

#include "app/formats/document.hpp"
#include "app/window/project/user_state.hpp"
#include "pathscope/workbench/detail/workbench.hpp"

namespace pathscope::app {

/// Writes the copy of unsaved work that survives a crash. A large one is written in the background.
class DraftWriter {
public:
    explicit DraftWriter(UserState& state) : state_(state) {}
    DraftWriter(const DraftWriter&) = delete;
    DraftWriter& operator=(const DraftWriter&) = delete;
    ~DraftWriter();

    /// However large the map, drafts take at most a twentieth of the time.
    bool isReady() const { return !job_.wasStarted() && next_.hasPassed(); }
    void start(const Workbench& bench, const SavedView& view);
    /// Returns the error of a draft that has failed, once.
    std::optional<Error> poll();
    void remove();

private:
    UserState& state_;
    Job<Result<void>> job_;
    /// Whether the draft that is being written is no longer wanted.
    bool isUnwanted_ = false;
    Deadline::Clock::time_point began_;
    Deadline next_ = Deadline::in({});
};

} // namespace pathscope::app
