#include "app/check/failures/experiments.hpp"

#include "app/check/judging/paths.hpp"
#include "app/check/questions/telling_questions.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include <algorithm>
#include <functional>

namespace pathscope::app {

namespace {

/// The question on a larger map, whose new cells are walls.
Question padded(const Question& question, Cell size, Cell shift) {
    const Grid& grid = *question.grid;
    return {makeGrid(size.x, size.y, [&](Cell cell) { return grid.at(cell - shift); }),
            question.start + shift, question.goal + shift};
}

/// Four more rows and columns of walls, `before` of them at the top and the left. Even numbers keep
/// the odd and even rows of hexes as they are.
Question framed(const Question& question, int before) {
    return padded(question, {question.grid->width() + 4, question.grid->height() + 4},
                  {before, before});
}

Question squared(const Question& question) {
    const int side = std::max(question.grid->width(), question.grid->height());
    return padded(question, {side, side}, {});
}

Question withMap(const Question& question, Reorientation how) {
    return {reoriented(*question.grid, how), question.start, question.goal};
}

class Experimenter {
public:
    Experimenter(std::span<const Question> failing, Interview& interview, Judge& judge)
        : failing_(failing), interview_(interview), judge_(judge) {}

    std::optional<Explanation> run(DirectionSet taken) {
        if (auto missing = findMissingDirection(taken)) return missing;
        if (stopsInLineWithGoal())
            return Explanation{Cause::GoalTestOneAxis,
                               "Each wrong path stops on first reaching the goal's row or column."};
        if (ignoresTerrain())
            return Explanation{Cause::TerrainIgnored,
                               "It gives the same paths when all terrain is taken off the map."};
        if (isRightInFrame(2)) return explainEdges();
        if (all([&](const Question& of) { return isRight(squared(of), squared(of)); })) {
            // A larger map can hide a longer path, and any wall a step off the map.
            if (hasOnlyLongerPaths() || !keepsToMap()) return std::nullopt;
            return Explanation{Cause::SwappedAxes,
                               "With walls added to make the map square, its answers are right.",
                               "Test x against the width and y against the height, and make a "
                               "flat index as y * width + x.",
                               "The width and the height are mixed up"};
        }
        if (all([&](const Question& of) {
                return isRight(withMap(squared(of), Reorientation::Transpose), squared(of));
            }))
            return Explanation{Cause::SwappedAxes,
                               "Given the map with x and y swapped, its answers are right for the "
                               "map as it was.",
                               "Look a cell up as map[y][x]. If your code counts (row, column), "
                               "swap the start, the goal and each cell of the path."};
        if (all([&](const Question& of) { return isRight(withMap(of, Reorientation::FlipY), of); }))
            return Explanation{Cause::FlippedY,
                               "Given the map upside down, its answers are right for the map as it "
                               "was.",
                               "Look a cell up as map[y][x], where row 0 is the first."};
        if (isRightWithCells([](Cell cell) { return Cell{cell.y, cell.x}; }))
            return Explanation{Cause::SwappedAxes, "Its paths are right if read as [y, x].",
                               "Write each cell of the path as [x, y].",
                               "The path is written with x and y swapped"};
        if (isRightWithCells([](Cell cell) { return cell - Cell{1, 1}; }))
            return Explanation{Cause::OtherQuery, "Its paths are right if cells count from 1.",
                               "Take 1 from x and y in each cell of the path.",
                               "The path counts cells from 1"};
        return std::nullopt;
    }

private:
    bool all(const std::function<bool(const Question&)>& holds) const {
        return std::ranges::all_of(failing_, holds);
    }

    Answer pathAlone(const Question& question) {
        Answer answer = interview_.ask(question, Wait::Short);
        answer.search.events.clear();
        return answer;
    }

    /// Whether the answer to one question is right for another.
    bool isRight(const Question& asked, const Question& judged) {
        Answer answer = pathAlone(asked);
        answer.search.grid = judged.grid;
        return !judge_.judge(std::move(answer)).isWrong();
    }

    bool isRightInFrame(int before) {
        return all(
            [&](const Question& of) { return isRight(framed(of, before), framed(of, before)); });
    }

    bool keepsToMap() {
        return all([&](const Question& question) {
            return std::ranges::all_of(pathAlone(question).search.path,
                                       [&](Cell cell) { return question.grid->contains(cell); });
        });
    }

    bool hasOnlyLongerPaths() {
        return all([&](const Question& question) {
            const Ruling ruling = judge_.judge(pathAlone(question));
            return !ruling.isWrong() || ruling.errors.front().kind == FindingKind::LongerPath;
        });
    }

    bool isRightWithCells(Cell (*change)(Cell)) {
        return all([&](const Question& question) {
            Answer answer = pathAlone(question);
            for (Cell& cell : answer.search.path) cell = change(cell);
            return !judge_.judge(std::move(answer)).isWrong();
        });
    }

    bool stopsInLineWithGoal() {
        const auto stopsAtFirst = [&](bool inColumn, bool inRow) {
            return all([&](const Question& question) {
                const Path path = everyCellOf(judge_.judge(pathAlone(question)).answer.search.path);
                const auto first = std::ranges::find_if(path, [&](Cell cell) {
                    return (inColumn && cell.x == question.goal.x) ||
                           (inRow && cell.y == question.goal.y);
                });
                return path.end() - first == 1 && *first != question.goal;
            });
        };
        return stopsAtFirst(true, true) || stopsAtFirst(true, false) || stopsAtFirst(false, true);
    }

    bool ignoresTerrain() {
        return all([&](const Question& question) {
            const Question flat(withoutTerrain(*question.grid), question.start, question.goal);
            return !(*flat.grid == *question.grid) && isRight(flat, flat) &&
                   pathAlone(flat).search.path == pathAlone(question).search.path;
        });
    }

    std::optional<Explanation> explainEdges() {
        const std::string evidence = "With walls around the map, its answers are right.";
        // A step from the end of one row to the beginning of the next, or back.
        const auto runsOffRow = [&](const Question& question) {
            const Path path = pathAlone(question).search.path;
            const int width = question.grid->width();
            return std::ranges::adjacent_find(path, [&](Cell a, Cell b) {
                       const bool isOnMap =
                           question.grid->contains(a) && question.grid->contains(b);
                       return isOnMap && width > 2 && std::abs(a.x - b.x) == width - 1 &&
                              std::abs(a.y - b.y) == 1;
                   }) != path.end();
        };
        if (std::ranges::any_of(failing_, runsOffRow)) return Explanation{Cause::RowWrap, evidence};
        // The walls also make the map larger. A bad edge shows again when they all go to one side
        // or the other, and a limit that grows with the map does not.
        if (keepsToMap() && (hasOnlyLongerPaths() || (isRightInFrame(0) && isRightInFrame(4))))
            return std::nullopt;
        return Explanation{
            Cause::BoundsOffByOne, evidence,
            "In the neighbor loop, test exactly x >= 0 && x < width && y >= 0 && y < height, "
            "before reading the cell."};
    }

    std::optional<Explanation> findMissingDirection(DirectionSet taken) {
        const MovementRules rules = judge_.model().options.movement;
        if (rules.hex != HexLayout::None || !judge_.habits().knowsMoves) return std::nullopt;
        DirectionSet missing = 0;
        std::vector<std::string> names;
        for (const Direction direction : kDirections) {
            if (has(taken, direction) || (isDiagonal(direction) && rules.moves == Moves::Four))
                continue;
            const Ruling ruling = judge_.judge(pathAlone(questionNeeding(direction)));
            if (!ruling.isWrong() || has(directionsOf(ruling.answer.search.path), direction))
                continue;
            missing |= bitOf(direction);
            names.push_back(
                concat(kDirectionNames[indexOf(direction)], ", by (", offsetOf(direction), ')'));
        }
        // It must have good steps too, and each failure must be for want of a missing one.
        if (missing == 0 || taken == 0 || !all([&](const Question& question) {
                const Ruling ruling = judge_.judge(pathAlone(question));
                return (directionsOf(shortestPathFor(ruling.answer.search)) & missing) != 0;
            }))
            return std::nullopt;
        return Explanation{Cause::MissingDirection,
                           concat("It never steps ", join(names, " or "),
                                  ", not even in a corridor that leads that way.")};
    }

    std::span<const Question> failing_;
    Interview& interview_;
    Judge& judge_;
};

} // namespace

std::optional<Explanation> explainByExperiment(std::span<const Question> failing,
                                               DirectionSet taken, Interview& interview,
                                               Judge& judge) {
    return Experimenter(failing, interview, judge).run(taken);
}

} // namespace pathscope::app
