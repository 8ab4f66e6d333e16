#pragma once

#include "app/check/questions/question.hpp"
#include "pathscope/base/detail/progress.hpp"
#include "pathscope/base/result.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <cstdint>
#include <optional>
#include <string>

namespace pathscope::app {

/// Why a program gave no answer.
enum class Mishap : std::uint8_t { None, Crashed, Hung, Unreadable };

struct Answer {
    /// Its events and its path, as far as they came.
    RecordedSearch search;
    Mishap mishap = Mishap::None;
    /// A sentence on the mishap, and the fix if there is a better one than the usual.
    std::string detail = {};
    std::string fix = {};
    /// The end of what it wrote to its error output.
    std::string errors = {};
    /// It timed out on a large map or after slow answers, so it need not hang.
    bool mayBeSlow = false;
};

/// A short wait is many times what the program has needed so far, and often far less than the
/// timeout. It does not prove a hang.
enum class Wait : std::uint8_t { Full, Short };

/// The code that is being checked.
class Pathfinder {
public:
    virtual ~Pathfinder() = default;
    /// After a mishap it starts afresh. An error ends the check.
    virtual Result<Answer> answer(const Question& question, Wait wait) = 0;
    /// Makes it forget all earlier questions.
    virtual void restart() = 0;
};

/// Asks a pathfinder, and keeps the first error so that its callers need only look at isOver().
class Interview {
public:
    Interview(Pathfinder& pathfinder, const Progress& progress)
        : pathfinder_(pathfinder), progress_(progress) {}

    /// The answer's search has the question's map and ends. Once the interview is over, every
    /// answer is unreadable.
    Answer ask(const Question& question, Wait wait = Wait::Full) {
        if (progress_.isCanceled()) error_ = Error{"the check was canceled"};
        Result<Answer> given = error_ ? *error_ : pathfinder_.answer(question, wait);
        if (!given) error_ = given.error();
        Answer answer = given ? *std::move(given) : Answer{{}, Mishap::Unreadable};
        answer.search.grid = question.grid;
        answer.search.start = question.start;
        answer.search.goal = question.goal;
        return answer;
    }
    void restart() { pathfinder_.restart(); }

    bool isOver() const { return error_.has_value(); }
    const Error& error() const { return *error_; }

private:
    Pathfinder& pathfinder_;
    const Progress& progress_;
    std::optional<Error> error_;
};

} // namespace pathscope::app
