#include "app/check/judging/habits.hpp"

#include "app/check/judging/paths.hpp"
#include "app/check/questions/question_maker.hpp"
#include "app/check/questions/telling_questions.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include <algorithm>
#include <array>
#include <utility>

namespace pathscope::app {

namespace {

bool hasDiagonalLeg(const Path& path) {
    return std::ranges::adjacent_find(
               path, [](Cell a, Cell b) { return a.x != b.x && a.y != b.y; }) != path.end();
}

class HabitFinder {
public:
    HabitFinder(Interview& interview, std::vector<Answer>& answers)
        : interview_(interview), answers_(answers) {}

    Habits run() {
        findPathForm();
        const std::array rooms = {roomBetween({1, 1}, {6, 3}, {}), roomBetween({5, 6}, {3, 1}, {}),
                                  roomBetween({1, 3}, {6, 4}, {{3, 3}, {3, 4}, {4, 3}, {4, 4}})};
        for (const Question& room : rooms) {
            const Path path = pathFor(room);
            const bool isWhole =
                !path.empty() && path.front() == room.start && path.back() == room.goal;
            habits_.smooths = habits_.smooths || (isWhole && everyCellOf(path).empty());
        }
        findMoves();
        if (!keepsState_ && refusesForOldState()) {
            keepsState_ = true;
            findMoves();
        }
        if (habits_.smooths) return habits_;
        if (habits_.moves == Moves::Four) lookForDiagonals();
        if (habits_.moves == Moves::Eight) runRaces();
        return habits_;
    }

private:
    static constexpr int kMostHangs = 2;

    enum class Choice : std::uint8_t { Unknown, TakesDiagonal, Refuses };

    /// The path with both of its ends, or nothing.
    Path pathFor(const Question& question) {
        if (hangs_ == kMostHangs) return {};
        answers_.push_back(interview_.ask(question, hangs_ > 0 ? Wait::Short : Wait::Full));
        hangs_ += answers_.back().mishap == Mishap::Hung ? 1 : 0;
        RecordedSearch search = answers_.back().search;
        habits_.straighten(search);
        if (habits_.omitsGoal && !search.path.empty()) search.path.push_back(question.goal);
        search.path.erase(std::ranges::unique(search.path).begin(), search.path.end());
        return search.claimsPath() ? search.path : Path{};
    }

    void findPathForm() {
        const Path corridor = everyCellOf({{1, 1}, {5, 1}, {5, 3}, {2, 3}, {2, 5}, {6, 5}});
        Path path = pathFor(corridorAlong(corridor));
        // If it answers nothing else, it may still answer one of these.
        if (answers_.back().mishap != Mishap::None) pathFor({Grid(), {}, {}});
        if (answers_.back().mishap != Mishap::None) pathFor(corridorAlong({{3, 3}}));
        const auto isOnCorridor = [&](Cell cell) { return std::ranges::count(corridor, cell) > 0; };
        if (path.empty() || !std::ranges::all_of(path, isOnCorridor)) return;
        habits_.isReversed = path.front().y > path.back().y;
        if (habits_.isReversed) std::ranges::reverse(path);
        habits_.listsEveryCell = path.size() + 2 >= corridor.size() && everyCellOf(path) == path;
        habits_.omitsStart = path.front() == corridor[1] ||
                             (!habits_.listsEveryCell && path.front() != corridor.front());
        habits_.omitsGoal = path.back() == corridor[corridor.size() - 2];
    }

    /// Every cell of the path, or its corners if it is smoothed. It is empty if the path cannot be
    /// walked from the start to the goal.
    Path walkFor(const Question& question) {
        if (keepsState_) interview_.restart();
        Path cells = pathFor(question);
        if (!habits_.smooths) cells = everyCellOf(cells);
        const auto isFree = [&](Cell cell) { return question.grid->isFree(cell); };
        if (cells.empty() || cells.front() != question.start || cells.back() != question.goal ||
            !std::ranges::all_of(cells, isFree))
            return {};
        return cells;
    }

    Choice choiceIn(const Question& question) {
        const Path cells = walkFor(question);
        if (cells.empty()) return Choice::Unknown;
        return hasDiagonalLeg(cells) ? Choice::TakesDiagonal : Choice::Refuses;
    }

    /// A bug can keep a program from the diagonal at every bend, and not elsewhere.
    void lookForDiagonals() {
        constexpr int kMaps = 12;
        QuestionMaker maker(0, false);
        for (int map = 0; map < kMaps && hangs_ == 0; ++map) {
            const Question question = maker.ofSize(8, 8);
            const Path cells = walkFor(question);
            for (std::size_t i = 1; i < cells.size(); ++i) {
                const Direction step = directionOf(cells[i] - cells[i - 1]).value_or(Direction::N);
                if (!isDiagonal(step)) continue;
                const int walls =
                    wallsBeside(question.grid->data().freeNeighbors(cells[i - 1]), step);
                habits_.moves = Moves::Eight;
                habits_.corners = std::max(habits_.corners, static_cast<CornerCutting>(walls));
            }
        }
    }

    void runRaces() {
        for (const int diagonals : {2, 3, 4, 5, 9})
            if (Path cells = walkFor(raceWith(diagonals)); !cells.empty()) {
                RecordedSearch& race = habits_.races.emplace_back(answers_.back().search);
                race.events.clear();
                race.path = std::move(cells);
            }
    }

    /// Asks again after a restart if the answer is wrong, since an earlier search may be to blame.
    Choice choiceAt(Direction diagonal, Sides sides) {
        constexpr int kMostFruitlessRestarts = 2;
        const Question question = bendAt(diagonal, sides);
        const bool needsDiagonal = !sides.row && !sides.column;
        Choice choice = choiceIn(question);
        if (choice != Choice::TakesDiagonal)
            lastRefused_[std::size_t{sides.row} + std::size_t{sides.column}] = question;
        if (needsDiagonal) return choice == Choice::Unknown ? Choice::Refuses : choice;
        if (choice != Choice::Unknown || keepsState_ || answers_.back().mishap != Mishap::None ||
            restarts_++ >= kMostFruitlessRestarts)
            return choice;
        interview_.restart();
        choice = choiceIn(question);
        keepsState_ = choice != Choice::Unknown;
        return choice;
    }

    /// Whether a program that has just started takes a diagonal that it refused before.
    bool refusesForOldState() {
        return std::ranges::any_of(lastRefused_, [&](const Question& question) {
            if (!question.grid) return false;
            interview_.restart();
            return choiceIn(question) == Choice::TakesDiagonal;
        });
    }

    /// How often it took the diagonal at one kind of bend, and how often it refused one that it
    /// takes on open ground.
    struct Tally {
        int taken = 0;
        int refused = 0;
        void add(Choice choice, bool isTakenInOpen) {
            taken += choice == Choice::TakesDiagonal ? 1 : 0;
            refused += choice == Choice::Refuses && isTakenInOpen ? 1 : 0;
        }
        bool isMixed() const { return taken > 0 && refused > 0; }
        bool isAllowed() const { return taken > 0 && refused == 0; }
    };

    void findMoves() {
        constexpr std::array kDiagonals = {Direction::SE, Direction::SW, Direction::NW,
                                           Direction::NE};
        Tally open;
        Tally oneWall;
        Tally twoWalls;
        DirectionSet taken = 0;
        for (const Direction diagonal : kDiagonals) {
            const Choice choice = choiceAt(diagonal, {true, true});
            open.add(choice, true);
            if (choice == Choice::TakesDiagonal) taken |= bitOf(diagonal);
            for (const Sides sides : {Sides{true, false}, Sides{false, true}})
                oneWall.add(choiceAt(diagonal, sides), has(taken, diagonal));
        }
        const bool hasGivenUp = hangs_ == kMostHangs;
        for (const Direction diagonal : kDiagonals)
            twoWalls.add(choiceAt(diagonal, {false, false}), has(taken, diagonal));

        const int tellingAnswers = open.taken > 0 ? oneWall.taken + oneWall.refused : open.refused;
        habits_.knowsMoves = tellingAnswers > 0 && !hasGivenUp;
        habits_.isLopsided = open.isMixed() || oneWall.isMixed() || twoWalls.isMixed();
        if (open.taken + oneWall.taken + twoWalls.taken > 0) habits_.moves = Moves::Eight;
        habits_.corners = CornerCutting::Never;
        // A corner that is cut from some sides only was meant to be forbidden.
        if (oneWall.isAllowed()) habits_.corners = CornerCutting::OneWall;
        if (twoWalls.isAllowed() && !oneWall.isMixed()) habits_.corners = CornerCutting::Always;
    }

    Interview& interview_;
    std::vector<Answer>& answers_;
    Habits habits_;
    /// By the number of free cells beside the diagonal.
    std::array<Question, 3> lastRefused_;
    int hangs_ = 0;
    int restarts_ = 0;
    bool keepsState_ = false;
};

} // namespace

void Habits::straighten(RecordedSearch& search) const {
    Path& path = search.path;
    if (isReversed) std::ranges::reverse(path);
    // Without its ends, the shortest of paths are empty.
    const bool isOneStep = omitsStart && omitsGoal && directionOf(search.goal - search.start);
    const bool isNoStep = (omitsStart || omitsGoal) && search.start == search.goal;
    if (search.ending == Ending::NoPath && path.empty() && (isOneStep || isNoStep))
        search.end({search.start}, "");
    if (omitsStart && !path.empty() && path.front() != search.start)
        path.insert(path.begin(), search.start);
}

std::vector<std::string> Habits::describe() const {
    std::vector<std::string> lines;
    if (isReversed) lines.emplace_back("Paths run from the goal.");
    if (omitsStart && omitsGoal)
        lines.emplace_back("Paths leave out both ends.");
    else if (omitsStart || omitsGoal)
        lines.emplace_back(omitsStart ? "Paths leave out the start." : "Paths leave out the goal.");
    if (smooths) lines.emplace_back("Paths are smoothed.");
    return lines;
}

Habits askForHabits(Interview& interview, std::vector<Answer>& answers) {
    return HabitFinder(interview, answers).run();
}

} // namespace pathscope::app
