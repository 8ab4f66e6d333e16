#pragma once

#include "app/check/check.hpp"
#include "pathscope/overlay/detail/ui.hpp"
#include "pathscope/workbench/detail/jobs/job.hpp"
#include <string>
#include <string_view>
#include <vector>

namespace pathscope::app {

/// Cuts a typed command at its spaces. Quotes keep a word together, and nothing else has a meaning.
Result<std::vector<std::string>> wordsOfCommand(std::string_view command);

/// The controls that check a program from the window. Only what the user types here is ever run.
class CheckRunner {
public:
    /// Returns the failure that the user wants to open, if any.
    const Failure* draw(Ui& ui, std::string_view exampleCommand);
    bool isRunning() const { return job_.isRunning(); }
    void cancel() { job_.clear(); }

private:
    void start();
    const Failure* drawResult(Ui& ui, const CheckResult& result);

    std::string command_;
    bool hasTerrain_ = false;
    Job<Result<CheckResult>> job_;
};

} // namespace pathscope::app
