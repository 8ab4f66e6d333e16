#include "app/check/judging/habits.hpp"

#include "app/check/judging/paths.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/grid/detail/neighbors.hpp"
#include <algorithm>
#include <array>

namespace pathscope::app {

namespace {

// A bug must not pass for a habit. So these maps are square and have a wall all around, which hides
// mistakes in the bounds, and an answer counts only if it can be walked.
constexpr int kTellingSide = 8;

Question corridorAlong(const Path& cells, const Path& alsoFree = {}) {
    return {
        makeGrid(kTellingSide, kTellingSide,
                 [&](Cell cell) {
                     return std::ranges::count(cells, cell) + std::ranges::count(alsoFree, cell) > 0
                                ? Terrain{}
                                : Terrain::wall();
                 }),
        cells.front(), cells.back()};
}

/// Which of the two cells beside a diagonal step are free: the one in the same row as the step's
/// beginning, and the one in the same column.
struct Sides {
    bool row;
    bool column;
};

/// A corridor with one bend, at which a diagonal saves a step.
Question bendAt(Direction diagonal, Sides sides) {
    const Cell step = offsetOf(diagonal);
    const Cell from{step.x > 0 ? 3 : 4, step.y > 0 ? 3 : 4};
    const Cell to = from + step;
    const Cell across{step.x, 0};
    const Cell down{0, step.y};
    // Each arm is in line with the free side, so that the bend has no second corner to cut.
    const Cell in = sides.row ? across : down;
    const Cell out = step - in;
    Path beside;
    if (sides.row) beside.push_back(from + across);
    if (sides.column) beside.push_back(from + down);
    return corridorAlong({from - in - in, from - in, from, to, to + out, to + out + out}, beside);
}

Question roomBetween(Cell start, Cell goal, const Path& walls) {
    return {makeGrid(kTellingSide, kTellingSide,
                     [&](Cell cell) {
                         const bool isInside = std::min(cell.x, cell.y) > 0 &&
                                               std::max(cell.x, cell.y) < kTellingSide - 1;
                         return isInside && std::ranges::count(walls, cell) == 0 ? Terrain{}
                                                                                 : Terrain::wall();
                     }),
            start, goal};
}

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
        return habits_;
    }

private:
    enum class Choice : std::uint8_t { Unknown, TakesDiagonal, Refuses };

    /// The path with both of its ends, or nothing.
    Path pathFor(const Question& question) {
        constexpr int kMostHangs = 6;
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
        // If it answers nothing else, it may still answer this.
        pathFor(corridorAlong({{3, 3}}));
        const auto isOnCorridor = [&](Cell cell) { return std::ranges::count(corridor, cell) > 0; };
        if (path.empty() || !std::ranges::all_of(path, isOnCorridor)) return;
        habits_.isReversed = path.front().y > path.back().y;
        if (habits_.isReversed) std::ranges::reverse(path);
        const bool hasEveryCell = everyCellOf(path) == path;
        habits_.omitsStart =
            path.front() == corridor[1] || (!hasEveryCell && path.front() != corridor.front());
        habits_.omitsGoal = path.back() == corridor[corridor.size() - 2];
    }

    Choice choiceIn(const Question& question) {
        const Path path = pathFor(question);
        if (path.empty()) return Choice::Unknown;
        const Path cells = habits_.smooths ? path : everyCellOf(path);
        const auto isFree = [&](Cell cell) { return question.grid->isFree(cell); };
        if (path.front() != question.start || path.back() != question.goal || cells.empty() ||
            !std::ranges::all_of(cells, isFree))
            return Choice::Unknown;
        return hasDiagonalLeg(cells) ? Choice::TakesDiagonal : Choice::Refuses;
    }

    /// Asks again after a restart if the answer is wrong, since an earlier search may be to blame.
    Choice choiceAt(Direction diagonal, Sides sides) {
        constexpr int kMostFruitlessRestarts = 2;
        const Question question = bendAt(diagonal, sides);
        const bool needsDiagonal = !sides.row && !sides.column;
        if (keepsState_) interview_.restart();
        Choice choice = choiceIn(question);
        if (needsDiagonal) return choice == Choice::Unknown ? Choice::Refuses : choice;
        if (choice != Choice::Unknown || keepsState_ || answers_.back().mishap != Mishap::None ||
            restarts_++ >= kMostFruitlessRestarts)
            return choice;
        interview_.restart();
        choice = choiceIn(question);
        keepsState_ = choice != Choice::Unknown;
        return choice;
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
        for (const Direction diagonal : kDiagonals)
            twoWalls.add(choiceAt(diagonal, {false, false}), has(taken, diagonal));

        habits_.knowsMoves =
            open.taken > 0 ? oneWall.taken + oneWall.refused > 0 : open.refused > 0;
        habits_.isLopsided = open.isMixed() || oneWall.isMixed() || twoWalls.isMixed();
        if (open.taken + oneWall.taken + twoWalls.taken > 0) habits_.moves = Moves::Eight;
        // A corner that is cut from some sides only was meant to be forbidden.
        if (oneWall.isAllowed()) habits_.corners = CornerCutting::OneWall;
        if (twoWalls.isAllowed() && !oneWall.isMixed()) habits_.corners = CornerCutting::Always;
    }

    Interview& interview_;
    std::vector<Answer>& answers_;
    Habits habits_;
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

Question questionNeeding(Direction direction) {
    if (isDiagonal(direction)) return bendAt(direction, {true, true});
    const Cell step = offsetOf(direction);
    const Cell middle{3, 3};
    return corridorAlong(everyCellOf({middle - step - step, middle + step + step}));
}

} // namespace pathscope::app
