#pragma once

#include "app/check/pathfinder.hpp"
#include "app/check/process/answer_reader.hpp"
#include "app/check/process/child_process.hpp"
#include <chrono>
#include <memory>
#include <string>
#include <vector>

namespace pathscope::app {

/// A pathfinder in another program, which reads a header on each line of its input and writes the
/// lines of a trace.
class ProgramPathfinder final : public Pathfinder {
public:
    /// The timeout is in seconds, for each answer. Starting up gets some more.
    ProgramPathfinder(std::vector<std::string> command, double timeout, const Progress& progress)
        : command_(std::move(command)), timeout_(timeout), progress_(progress) {}

    /// Fails if the program cannot be started, or answers none of the first few questions.
    Result<Answer> answer(const Question& question, Wait wait) override;
    void restart() override;

private:
    using Seconds = std::chrono::duration<double>;

    Seconds patienceFor(Wait wait) const;
    std::optional<Answer> listen(AnswerReader& reader, Seconds patience, std::size_t mostBytes);
    Answer timedOut(const Question& question, AnswerReader& reader, Wait wait);
    Result<Answer> askOnce(const Question& question, Wait wait);
    Error neverAnswered(const Answer& answer) const;

    std::vector<std::string> command_;
    Seconds timeout_;
    const Progress& progress_;

    std::unique_ptr<ChildProcess> child_;
    /// What it has written that is not read yet, and the ends of its two outputs.
    std::string output_;
    std::string lastOutput_;
    std::string errors_;
    /// Whether this process has answered, and whether it then ended without an error.
    bool isWarm_ = false;
    bool hasLeft_ = false;

    bool hasEverAnswered_ = false;
    int firstMishaps_ = 0;
    /// The longest that the first answer of a process, and any other, has taken.
    Seconds slowestStart_{};
    Seconds slowestAnswer_{};
};

} // namespace pathscope::app
