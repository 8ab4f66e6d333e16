#include "app/check/failures/reproduce.hpp"

#include "app/check/failures/shrink.hpp"
#include "app/check/questions/question_maker.hpp"
#include <algorithm>
#include <chrono>
#include <utility>

namespace pathscope::app {

namespace {

class Reproducer {
public:
    Reproducer(const FailureGroup& group, Interview& interview, Judge& judge,
               const CheckOptions& options)
        : group_(group), interview_(interview), judge_(judge), options_(options),
          isHang_(group.firstRuling.answer.mishap == Mishap::Hung),
          failure_{{group.first.back()}, {group.firstRuling}, {}} {}

    Failure run() {
        const Sequence example{group_.examples.front()};
        const Sequence first{group_.first.back()};
        // A level's queries can take any time, and one near the timeout passes or fails by chance.
        const bool mayBeSlow = isHang_ && (options_.level || group_.firstRuling.answer.mayBeSlow);
        if (confirm(example, Wait::Short) || confirm(first, Wait::Short))
            shrinkAlone();
        else if (group_.first.size() > 1 && !mayBeSlow && confirm(group_.first, Wait::Short))
            shrinkWithRestarts();
        // A timeout that does not come again may have been a slow answer, so it is not called
        // flaky.
        else if (!isHang_)
            shrinkFlaky(example);
        failure_.findings = failure_.rulings.back().errors;
        return std::move(failure_);
    }

private:
    using Clock = std::chrono::steady_clock;

    /// Asks a new process, and returns the rulings if the last is the failure.
    std::vector<Ruling> replay(const Sequence& sequence, Wait wait) {
        interview_.restart();
        std::vector<Ruling> rulings;
        for (const Question& question : sequence)
            rulings.push_back(judge_.judge(interview_.ask(question, wait)));
        if (!group_.matches(rulings.back())) rulings.clear();
        return rulings;
    }

    /// Makes the sequence the result, if it fails each time that it is tried.
    bool confirm(const Sequence& sequence, Wait wait) {
        std::vector<Ruling> rulings;
        for (int tries = isHang_ ? 1 : 3; tries > 0; --tries)
            if (rulings = replay(sequence, wait); rulings.empty()) return false;
        failure_.smallest = sequence;
        failure_.rulings = std::move(rulings);
        return true;
    }

    /// Gives up the shrinking for a case that was seen to fail with the full wait.
    void confirmOrGoBack(const Sequence& shrunk) {
        if (confirm(shrunk, Wait::Full) || !isHang_) return;
        failure_.smallest =
            failure_.smallest.size() > 1 ? group_.first : Sequence{group_.first.back()};
        failure_.rulings = {group_.firstRuling};
    }

    void allowTime(std::chrono::seconds time) { deadline_ = Clock::now() + time; }
    bool isOutOfTime() const { return interview_.isOver() || Clock::now() > deadline_; }
    Sequence shrunk(Sequence failing, const std::function<bool(const Sequence&)>& fails) const {
        return shrink(std::move(failing), fails, [this] { return isOutOfTime(); });
    }
    bool failsNow(const Sequence& alone) {
        return group_.matches(judge_.judge(interview_.ask(alone.front(), Wait::Short)));
    }

    /// Shrinking one case ends where no single edit keeps the failure. So this shrinks several, and
    /// then looks for the failure on random maps that are smaller still.
    void shrinkAlone() {
        constexpr int kSmallEnough = 12;
        constexpr int kRandomTries = 1500;
        allowTime(std::chrono::seconds(isHang_ ? 5 : 10));
        const auto fails = [this](const Sequence& alone) { return failsNow(alone); };
        Sequence best = shrunk(failure_.smallest, fails);
        const auto goesOn = [&] { return best.front().cells() > kSmallEnough && !isOutOfTime(); };
        const auto tryFrom = [&](const Question& question) {
            if (goesOn() && fails({question}))
                best = std::min(best, shrunk({question}, fails), isSimpler);
        };
        for (const Question& example : std::span(group_.examples).subspan(1)) tryFrom(example);
        QuestionMaker maker(options_.seed + 1, options_.hasTerrain);
        for (int tries = 0; tries < kRandomTries && goesOn(); ++tries) {
            const int width = 2 + tries % 7;
            tryFrom(maker.ofSize(width, std::clamp(best.front().cells() / width, 1, 8)));
        }
        if (isHang_) return confirmOrGoBack(best);
        // The process was not restarted in between, so its state may have had a part in this.
        if (!confirm(best, Wait::Full)) shrinkWithRestarts();
    }

    void shrinkWithRestarts() {
        allowTime(std::chrono::seconds(15));
        // Most state comes from the query just before, and each question less is a faster step.
        const Sequence all = failure_.smallest;
        for (std::ptrdiff_t count = 2; count < std::ssize(all); count *= 2)
            if (confirm({all.end() - count, all.end()}, Wait::Short)) break;
        confirmOrGoBack(shrunk(failure_.smallest, [this](const Sequence& sequence) {
            return !replay(sequence, Wait::Short).empty();
        }));
    }

    void shrinkFlaky(const Sequence& example) {
        constexpr int kTries = 30;
        failure_.isFlaky = true;
        allowTime(std::chrono::seconds(5));
        const auto failsAtTimes = [this](const Sequence& alone) {
            for (int tries = 0; tries < kTries && !isOutOfTime(); ++tries)
                if (Ruling ruling = judge_.judge(interview_.ask(alone.front(), Wait::Short));
                    group_.matches(ruling)) {
                    failure_.smallest = alone;
                    failure_.rulings = {std::move(ruling)};
                    return true;
                }
            return false;
        };
        if (failsAtTimes(example)) shrunk(example, failsAtTimes);
    }

    const FailureGroup& group_;
    Interview& interview_;
    Judge& judge_;
    const CheckOptions& options_;
    bool isHang_;
    Failure failure_;
    Clock::time_point deadline_;
};

} // namespace

Failure smallestFailure(const FailureGroup& group, Interview& interview, Judge& judge,
                        const CheckOptions& options) {
    return Reproducer(group, interview, judge, options).run();
}

} // namespace pathscope::app
