#include "app/check/failures/explain_failure.hpp"

#include "app/check/failures/experiments.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::app {

namespace {

/// A crash or a hang stays what it is called, and gets the explanation in its words.
void applyExplanation(Failure& failure, const Explanation& explanation) {
    const CauseText& text = textOf(explanation.cause);
    const std::string fix = explanation.fix.empty() ? std::string(text.fix) : explanation.fix;
    if (failure.answer().mishap != Mishap::None) {
        failure.findings.back().message += ' ' + explanation.evidence;
        failure.findings.back().codeFix = fix;
        return;
    }
    if (failure.findings.front().cause == explanation.cause && explanation.fix.empty()) return;
    for (Finding& finding : failure.findings) {
        finding.cause.reset();
        finding.effectOf = explanation.cause;
    }
    Finding& first = failure.findings.front();
    first.cause = explanation.cause;
    first.effectOf.reset();
    first.headline =
        explanation.headline.empty() ? std::string(text.headline) : explanation.headline;
    first.message = concat(explanation.evidence, ' ', first.message);
    first.codeFix = fix;
}

/// Notes what all the queries of a crash or a hang have in common.
void describeMishaps(Failure& failure, std::span<const Question> failing, Judge& judge) {
    const auto hasNoRoute = [&](const Question& question) {
        Answer silence{{}, Mishap::Crashed};
        silence.search.grid = question.grid;
        silence.search.start = question.start;
        silence.search.goal = question.goal;
        return !judge.judge(std::move(silence)).hasRoute;
    };
    const auto standsStill = [](const Question& of) { return of.start == of.goal; };
    Finding& finding = failure.findings.back();
    if (!failure.answer().fix.empty()) return;
    if (std::ranges::all_of(failing, hasNoRoute)) {
        finding.message += " It does so where the goal cannot be reached.";
        finding.codeFix = failure.answer().mishap == Mishap::Hung
                              ? "End the loop when the open list is empty, and check that no "
                                "closed cell is opened "
                                "again. If it is only slow, raise --timeout."
                              : "Answer with no path there. If your function throws to say so, "
                                "catch that; otherwise "
                                "look at what follows an empty open list.";
    } else if (std::ranges::all_of(failing, standsStill)) {
        finding.message += " It does so where the start is the goal.";
        finding.codeFix =
            "Before the loop, add: if (start == goal) return a path of that one cell.";
    }
}

/// The audit's words are about a trace and its header.
void rewordForCheck(Finding& finding, const Failure& failure, const Habits& habits) {
    for (const char* lastSentence : {" The trace fits ", " If it may end at some distance"})
        finding.message.resize(
            std::min(finding.message.size(), finding.message.find(lastSentence)));
    if (finding.cause == Cause::CutsCorners) {
        if (habits.isLopsided)
            finding.message += " It goes around the same corner when it comes from another side.";
        finding.codeFix = "In the neighbor loop, before a diagonal step, test both cells beside "
                          "it: wall(x + dx, y) and wall(x, y + dy).";
    }
    if (!finding.cause && finding.kind == FindingKind::LongerPath &&
        failure.answer().search.events.empty())
        finding.codeFix =
            "Check that H never overestimates, and that an open cell takes a better G and parent. "
            "Print open and expand lines to have the cause named. If longer paths are meant, give "
            "--max-excess.";
}

} // namespace

bool explainFailure(Failure& failure, std::span<const Question> examples, DirectionSet taken,
                    Interview& interview, Judge& judge) {
    const bool isHang = failure.answer().mishap == Mishap::Hung;
    if (failure.isFlaky) {
        failure.findings.front().message +=
            " This is flaky: asked the same again, it does not always fail.";
        failure.findings.front().codeFix =
            "Look for what differs between runs: random numbers, time, threads, memory that is not "
            "set, or the order of a hash table.";
        return false;
    }
    // A cause that is shown by experiment replaces the audit's, so it starts from the bare symptom.
    const auto explain = [&](const Explanation& explanation) {
        Answer bare = failure.answer();
        bare.search.events.clear();
        if (judge.habits().isReversed) std::ranges::reverse(bare.search.path);
        if (Ruling ruling = judge.judge(std::move(bare));
            ruling.isWrong() && failure.findings.front().cause != explanation.cause)
            failure.findings = std::move(ruling.errors);
        applyExplanation(failure, explanation);
    };
    if (failure.smallest.size() > 1) {
        explain({Cause::StaleState,
                 concat("It fails only after ",
                        failure.smallest.size() > 2 ? "other queries" : "another query",
                        ", and not when it has just started.")});
        return false;
    }

    // Experiments look at paths, so they use only the questions whose paths are wrong.
    std::vector<Question> failing;
    const bool isMishap = failure.answer().mishap != Mishap::None;
    const auto addIfWrong = [&](const Question& question) {
        if (std::ranges::count(failing, question.header(), &Question::header) > 0) return;
        Answer answer = isMishap ? failure.answer() : interview.ask(question, Wait::Short);
        answer.search.events.clear();
        if (judge.judge(std::move(answer)).isWrong()) failing.push_back(question);
    };
    addIfWrong(failure.smallest.front());
    std::ranges::for_each(examples, addIfWrong);
    // One or two answers can come right by chance.
    constexpr std::size_t kFewestQuestions = 3;
    // Any change to a map changes how long it takes, so a timeout proves nothing there.
    const auto explanation = failing.size() >= kFewestQuestions && !isHang
                                 ? explainByExperiment(failing, taken, interview, judge)
                                 : std::nullopt;
    if (explanation)
        explain(*explanation);
    else if (isMishap)
        describeMishaps(failure, failing, judge);
    for (Finding& finding : failure.findings) rewordForCheck(finding, failure, judge.habits());
    return explanation.has_value();
}

} // namespace pathscope::app
