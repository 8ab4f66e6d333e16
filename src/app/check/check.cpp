#include "app/check/check.hpp"

#include "app/check/failures/explain_failure.hpp"
#include "app/check/failures/reproduce.hpp"
#include "app/check/judging/paths.hpp"
#include "app/check/questions/question_maker.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <deque>
#include <utility>

namespace pathscope::app {

namespace {

/// One pass over the random questions.
class Survey {
public:
    Survey(Interview& interview, Judge& judge, const CheckOptions& options, Progress& progress) {
        QuestionMaker maker(options.seed, options.hasTerrain);
        interview.restart();
        while (queries < options.queries && !interview.isOver() && !hasTooManyMishaps()) {
            const Question question = options.level ? maker.nextOn(options.level) : maker.next();
            add(question, judge.learnAndJudge(interview.ask(question)));
            progress.done = ++queries;
        }
    }

    /// Each hang takes the whole timeout, and each crash a new start.
    bool hasTooManyMishaps() const { return hangs_ >= 2 || restarts_ >= 25; }

    std::uint64_t queries = 0;
    std::uint64_t unmeasured = 0;
    std::vector<FailureGroup> groups;
    /// The directions of all the paths.
    DirectionSet taken = 0;

private:
    void add(const Question& question, Ruling ruling) {
        constexpr std::size_t kMostRemembered = 1000;
        const Mishap mishap = ruling.answer.mishap;
        taken |= directionsOf(ruling.answer.search.path);
        unmeasured += ruling.isUnmeasured ? 1 : 0;
        recent_.push_back(question);
        if (recent_.size() > kMostRemembered) recent_.pop_front();
        if (ruling.isWrong()) addFailure(question, std::move(ruling));
        if (mishap == Mishap::None) return;
        recent_.clear();
        ++restarts_;
        hangs_ += mishap == Mishap::Hung ? 1 : 0;
    }

    void addFailure(const Question& question, Ruling ruling) {
        constexpr std::size_t kMostExamples = 8;
        auto group = std::ranges::find_if(
            groups, [&](const FailureGroup& known) { return known.matches(ruling); });
        if (group == groups.end())
            group =
                groups.insert(group, {0, {recent_.begin(), recent_.end()}, std::move(ruling), {}});
        ++group->count;
        std::vector<Question>& examples = group->examples;
        examples.insert(std::ranges::upper_bound(examples, question.cells(), {}, &Question::cells),
                        question);
        examples.resize(std::min(examples.size(), kMostExamples));
    }

    /// The questions that this process has had.
    std::deque<Question> recent_;
    int hangs_ = 0;
    int restarts_ = 0;
};

/// The groups that have one finding: that of the wrong paths, and that of the right ones.
struct Alike {
    const FailureGroup* harmful = nullptr;
    const FailureGroup* harmless = nullptr;
    std::uint64_t count = 0;
    /// One bug shows in many ways. A named cause is worth several bare symptoms, but a rare one may
    /// have fitted by chance.
    std::uint64_t weight = 0;
};

Alike groupsLike(const FailureGroup& group, const Survey& survey) {
    Alike alike;
    for (const FailureGroup& other : survey.groups) {
        if (!group.hasSameFinding(other.firstRuling)) continue;
        (other.firstRuling.isHarmful ? alike.harmful : alike.harmless) = &other;
        alike.count += other.count;
    }
    // The program was sent its map, so a map that differs is only a symptom here.
    const bool isNamed = group.finding().cause && group.finding().cause != Cause::MapDiffers;
    alike.weight = alike.count * (isNamed ? 10 : 1);
    return alike;
}

/// Shrinks and explains the main failure among those with this mishap.
std::optional<Failure> investigate(const Survey& survey, Mishap mishap, Interview& interview,
                                   Judge& judge, const CheckOptions& options) {
    Alike main;
    std::uint64_t all = 0;
    std::uint64_t allHarmful = 0;
    std::vector<Question> examples;
    for (const FailureGroup& group : survey.groups) {
        if (group.firstRuling.answer.mishap != mishap) continue;
        if (const Alike alike = groupsLike(group, survey); alike.weight > main.weight) main = alike;
        examples.insert(examples.end(), group.examples.begin(), group.examples.end());
        examples.push_back(group.first.back());
        all += group.count;
        allHarmful += group.firstRuling.isHarmful ? group.count : 0;
    }
    if (main.count == 0) return std::nullopt;
    // A wrong path convinces more than a wrong event, unless it takes a map too large to see
    // through.
    constexpr int kMostCellsToSeeThrough = 48;
    std::optional<Failure> failure;
    for (const FailureGroup* group : {main.harmful, main.harmless})
        if (group != nullptr &&
            (!failure || failure->smallest.back().cells() > kMostCellsToSeeThrough))
            failure = smallestFailure(*group, interview, judge, options);
    failure->count = main.count;
    failure->harmfulCount = main.harmful != nullptr ? main.harmful->count : 0;
    if (explainFailure(*failure, examples, survey.taken, interview, judge)) {
        failure->count = all;
        failure->harmfulCount = allHarmful;
    }
    return failure;
}

Finding adviceOnSqueezing() {
    Finding finding{FindingKind::CornerSqueeze, Severity::Advice, "Paths squeeze between two walls",
                    "It steps diagonally where two walls touch, as no body with a width could."};
    finding.cause = Cause::GrazesWall;
    finding.codeFix = "Before a diagonal step, test the two cells beside it. If squeezing is "
                      "meant, give --corner-cutting always.";
    return finding;
}

std::vector<std::string> notesOn(const Survey& survey, const CheckResult& result,
                                 const CheckOptions& options) {
    std::vector<std::string> notes;
    std::uint64_t others = result.failedQueries;
    for (const Failure& failure : result.failures) others -= failure.count;
    if (others > 0)
        notes.push_back(
            concat(formatCount(others),
                   " of the failures have other symptoms, which are "
                   "not shown and may have the same cause. Fix this, and check again."));
    if (survey.queries < options.queries)
        notes.push_back(concat("It kept failing to answer, so the check stopped after ",
                               formatCount(survey.queries), " of ", formatCount(options.queries),
                               " queries."));
    if (survey.unmeasured > 0 && result.failures.empty())
        notes.push_back(concat("The length of ", formatCount(survey.unmeasured),
                               " of the paths was not checked, since they are smoothed or partial, "
                               "or the moves are unknown."));
    if (!result.failures.empty()) return notes;
    const Algorithm algorithm = options.rules.algorithm;
    if (algorithm == Algorithm::Greedy || algorithm == Algorithm::ThetaStar)
        notes.emplace_back("The length of the paths was not checked, since that --algorithm does "
                           "not promise the shortest.");
    else if (algorithm == Algorithm::BreadthFirst)
        notes.emplace_back("The length of a path was checked only where all moves cost the same, "
                           "since --algorithm bfs promises no more.");
    return notes;
}

} // namespace

Result<CheckResult> checkPathfinder(Pathfinder& pathfinder, const CheckOptions& options,
                                    Progress& progress) {
    // The last part of the bar is for shrinking.
    progress.total = options.queries + options.queries / 10;
    Interview interview(pathfinder, progress);
    std::vector<Answer> samples;
    const Habits habits = askForHabits(interview, samples);
    // Corridors show little of the costs and the heuristic, so a program that logs gets rooms too.
    constexpr int kSampleRooms = 10;
    QuestionMaker maker(0, options.hasTerrain);
    const auto hasEvents = [](const Answer& answer) { return !answer.search.events.empty(); };
    for (int room = 0; room < kSampleRooms && std::ranges::any_of(samples, hasEvents); ++room)
        samples.insert(samples.begin(), interview.ask(maker.ofSize(9 + room % 3, 9), Wait::Short));
    Judge judge(options, habits, samples, progress);

    std::optional<Survey> survey(std::in_place, interview, judge, options, progress);
    if (survey->groups.empty() && judge.sawContradiction()) {
        judge.assumeUsualCosts();
        survey.emplace(interview, judge, options, progress);
    }

    CheckResult result;
    result.queries = survey->queries;
    for (const FailureGroup& group : survey->groups) result.failedQueries += group.count;
    for (const Mishap mishap : {Mishap::None, Mishap::Crashed, Mishap::Hung, Mishap::Unreadable})
        if (auto failure = investigate(*survey, mishap, interview, judge, options))
            result.failures.push_back(*std::move(failure));
    if (interview.isOver()) return interview.error();
    std::ranges::stable_partition(result.failures, [](const Failure& failure) {
        return failure.findings.front().cause.has_value();
    });

    result.rules = judge.describe();
    result.model = judge.model();
    const MovementRules& rules = result.model.options.movement;
    if (result.failures.empty() && rules.moves == Moves::Eight && rules.hex == HexLayout::None &&
        rules.cornerCutting == CornerCutting::Always && !options.declared.cornerCutting)
        result.advice.push_back(adviceOnSqueezing());
    result.notes = notesOn(*survey, result, options);
    return result;
}

} // namespace pathscope::app
