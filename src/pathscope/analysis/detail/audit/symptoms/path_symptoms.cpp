#include "pathscope/analysis/detail/audit/model/heuristic_fit.hpp"
#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"
#include "pathscope/analysis/detail/audit/symptoms/path_lines.hpp"
#include "pathscope/analysis/detail/findings/obstacle_text.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace pathscope::detail {

namespace {

class PathCheck {
public:
    explicit PathCheck(Examination& exam) : exam_(exam) {}

    void run() {
        Path path = exam_.search.path;
        path.erase(std::ranges::unique(path).begin(), path.end());
        if (runsBackward(path)) std::ranges::reverse(path);
        addMissingEnds(path);
        exam_.path.isSmoothed = (isAlone() && habits_.smooths()) || isSmoothed(path);

        Path cells{path.front()};
        bool isLegal = true;
        for (std::size_t i = 1; i < path.size(); ++i)
            isLegal = addLeg(cells, path[i - 1], path[i]) && isLegal;
        exam_.path.isIllegal = !isLegal;
        if (isAlone() && !isGraph()) exam_.path.passes = cells;
        if (!isLegal || hasLoggedLeg_ || path.front() != history_.source) return;
        // The search is judged by the steps that it found, not by the lines drawn over them.
        if (exam_.path.isSmoothed) cells = chainTo(path.back());
        if (cells.empty()) return;
        double cost = 0;
        for (std::size_t i = 1; i < cells.size(); ++i) {
            const Judgment leg = rules_.judge(cells[i - 1], cells[i],
                                              i > 1 ? std::optional(cells[i - 2]) : std::nullopt);
            if (!leg) return;
            cost += rules_.costOf(leg);
        }
        exam_.path.cells = std::move(cells);
        if (exam_.search.claimsPath() && !exam_.path.strayEnd) exam_.path.cost = cost;
    }

private:
    bool isGraph() const { return rules_.map().grid->graph() != nullptr; }

    /// Whether the path is all that the trace has of the search.
    bool isAlone() const { return exam_.search.events.empty() && exam_.context.own == nullptr; }

    bool isBeside(Cell cell, Cell other) const {
        return (!isGraph() && directionOf(other - cell).has_value()) ||
               static_cast<bool>(rules_.judge(cell, other));
    }

    /// Either end may be left out, so the nearer fit decides.
    bool runsBackward(const Path& path) const {
        const auto fit = [&](Cell first, Cell last) {
            const int atStart = first == history_.source
                                    ? 3
                                    : static_cast<int>(isBeside(history_.source, first)) +
                                          static_cast<int>(parentOf(first) == history_.source);
            return atStart + (last == history_.target
                                  ? 3
                                  : static_cast<int>(isBeside(last, history_.target)));
        };
        const int forward = fit(path.front(), path.back());
        const int backward = fit(path.back(), path.front());
        if (backward != forward || !isAlone())
            return backward > forward || (backward == forward && history_.isBackward);
        // Corners without either end begin with the one that the start can see.
        const auto remoteness = [&](Cell first, Cell last) {
            const auto at = [&](Cell cell) { return positionOf(exam_.search, cell); };
            return std::pair(obstacleOnLine(history_.source, first) ||
                                 obstacleOnLine(last, history_.target),
                             lengthOf(at(first) - at(history_.source)) +
                                 lengthOf(at(last) - at(history_.target)));
        };
        return remoteness(path.back(), path.front()) < remoteness(path.front(), path.back());
    }

    std::optional<Cell> parentOf(Cell cell) const {
        const Entry* entry = history_.finalEntry(cell);
        return entry != nullptr ? entry->parent : std::nullopt;
    }

    /// The logged parents from the source to this cell. It is empty if they do not get there.
    Path chainTo(Cell cell) const {
        Path chain{cell};
        while (chain.back() != history_.source) {
            const std::optional<Cell> parent = parentOf(chain.back());
            if (!parent || chain.size() > history_.cells.size()) return {};
            chain.push_back(*parent);
        }
        std::ranges::reverse(chain);
        return chain;
    }

    void reportBroken(Cell cell, const std::string& message) {
        if (exam_.search.claimsPath())
            exam_.log.error(FindingKind::BrokenPath,
                            [&] { return Sighting{history_.lastStep(), cell, message}; });
    }

    bool isInRange(Cell cell) const {
        const RecordedSearch& search = exam_.search;
        // A place in the game's units may lie anywhere in its cell.
        const double radius =
            search.goalRadius * (1 + 1e-6) + (search.cellSize ? std::numbers::sqrt2 : 0);
        const auto isNear = [&](Cell goal) {
            return cell == goal ||
                   (search.goalRadius > 0 &&
                    lengthOf(positionOf(search, cell) - positionOf(search, goal)) <= radius);
        };
        return isNear(search.goal) || std::ranges::any_of(search.goals, isNear);
    }

    /// Whether the search logged this step past its neighbors, such as a jump, and its steps are
    /// taken as they are logged.
    bool isLoggedStep(Cell from, Cell to) const {
        if (exam_.takesMapSteps() || isBeside(from, to) || !rules_.isFree(to)) return false;
        if (!longSteps_) {
            longSteps_.emplace();
            for (const Entry& entry : history_.entries)
                if (entry.parent && !isBeside(*entry.parent, entry.cell))
                    longSteps_->push_back(
                        {entry.parent->x, entry.parent->y, entry.cell.x, entry.cell.y});
            std::ranges::sort(*longSteps_);
        }
        return std::ranges::binary_search(*longSteps_, std::array{from.x, from.y, to.x, to.y});
    }

    /// Notes the first leg that passes through a wall's cell or over its corner.
    void noteGrazing(Cell from, Cell to) {
        if (exam_.path.grazingLeg || !rules_.map().world().hasSquares() ||
            (from.x == to.x || from.y == to.y))
            return;
        const Cell along = to - from;
        // Most legs are single steps between free cells.
        if (directionOf(along) && rules_.isFree({from.x, to.y}) && rules_.isFree({to.x, from.y}))
            return;
        Cell before = from;
        for (const Cell cell : cellsAlongLine(HexLayout::None, from, to, false)) {
            for (const Cell beside : {Cell{before.x, cell.y}, Cell{cell.x, before.y}}) {
                const Cell offset = beside - from;
                const double distance =
                    std::abs(1.0 * offset.x * along.y - 1.0 * offset.y * along.x);
                if (!rules_.isFree(beside) && 2 * distance <= std::abs(along.x) + std::abs(along.y))
                    exam_.path.grazingLeg = {from, to};
            }
            before = cell;
        }
    }

    void addMissingEnds(Path& path) {
        const Cell source = history_.source;
        const Cell target = history_.target;
        const char* sourceName = history_.isBackward ? "goal" : "start";
        const bool skipsCells = isAlone() && habits_.skipsCells();
        if (path.front() != source) {
            // A path of corners that lacks its start begins some way from it.
            if (rules_.judge(source, path.front()) || isLoggedStep(source, path.front()) ||
                ((hasLongLeg(path) || skipsCells) && !obstacleOnLine(source, path.front())) ||
                (path.size() == 1 && !chainTo(path.front()).empty() &&
                 !obstacleOnLine(source, path.front())))
                path.insert(path.begin(), source);
            else
                reportBroken(path.front(),
                             concat("The path begins at ", exam_.name(path.front()), ", and the ",
                                    sourceName, " is ", exam_.name(source), '.'));
        }
        if (path.back() == target) return;
        const bool endsBeside = isBeside(path.back(), target);
        const bool leavesOutGoal =
            endsBeside
                ? parentOf(target) == path.back() && history_.wasExpanded(target)
                : isLoggedStep(path.back(), target) || (skipsCells && habits_.leavesOutGoal() &&
                                                        !obstacleOnLine(path.back(), target));
        if (isInRange(path.back())) {
            exam_.path.endsBesideTarget = true;
            exam_.path.endInRange = path.back();
        } else if (leavesOutGoal) {
            path.push_back(target);
        } else if (endsBeside) {
            exam_.path.endsBesideTarget = true;
        } else {
            exam_.path.strayEnd = path.back();
            reportBroken(path.back(), concat("The path ends at ", exam_.name(path.back()),
                                             ", and the ", history_.isBackward ? "start" : "goal",
                                             " is ", exam_.name(target), '.'));
        }
    }

    bool hasLongLeg(const Path& path) const {
        return std::ranges::adjacent_find(path, [&](Cell a, Cell b) { return !isBeside(a, b); }) !=
               path.end();
    }

    /// Whether the leg is a straight run of legal steps.
    bool isLegalRun(Cell from, Cell to) const {
        if (isGraph() || !rules_.isFree(from) || !rules_.isFree(to)) return false;
        Heading heading;
        for (const Cell cell : cellsAlongLine(rules_.movement().hex, from, to, false)) {
            const Judgment step = rules_.judge(std::exchange(from, cell), cell);
            if (!step || (heading && step.arc.heading != heading)) return false;
            heading = step.arc.heading;
        }
        return true;
    }

    /// A smoothed path has a leg that is no run of legal steps, and keeps to cells that the search
    /// chose.
    bool isSmoothed(const Path& path) const {
        if (isAlone() && !hasLongLeg(path)) return false;
        const bool hasFreeLine = std::ranges::adjacent_find(path, [&](Cell a, Cell b) {
                                     return !rules_.judge(a, b) && !isLegalRun(a, b);
                                 }) != path.end();
        const Path chain = hasFreeLine || hasLongLeg(path) ? chainTo(path.back()) : Path{};
        if (chain.empty()) return hasFreeLine && hasLongLeg(path) && !isGraph();
        auto rest = chain.begin();
        const bool keepsToChain = std::ranges::all_of(path, [&](Cell cell) {
            return (rest = std::find(rest, chain.end(), cell)) != chain.end();
        });
        return chain != path && (keepsToChain || (hasFreeLine && hasLongLeg(path) && !isGraph()));
    }

    struct Blockage {
        Cell cell;
        Obstacle obstacle;
    };

    /// Games draw lines in several ways, so a line is blocked only if it is so whichever way it
    /// leans.
    std::optional<Blockage> obstacleOnLine(Cell from, Cell to) const {
        if (isGraph()) return std::nullopt;
        for (const Cell end : {from, to})
            if (!rules_.map().grid->contains(rules_.toGrid(end)))
                return Blockage{end, Obstacle::OffMap};
        std::optional<Blockage> blockage;
        for (const bool leansLow : {false, true}) {
            blockage.reset();
            Cell before = from;
            for (const Cell cell : cellsAlongLine(rules_.movement().hex, from, to, leansLow)) {
                const auto obstacle = rules_.judge(std::exchange(before, cell), cell).obstacle;
                if (!blockage && (obstacle == Obstacle::Wall || obstacle == Obstacle::TooTight ||
                                  obstacle == Obstacle::Blocked))
                    blockage = {cell, *obstacle};
            }
            if (!blockage) break;
        }
        return blockage && blockage->obstacle == Obstacle::Wall &&
                       clearsWallsAsGiven(exam_.search, from, to)
                   ? std::nullopt
                   : blockage;
    }

    /// Returns whether the leg is legal.
    bool addLeg(Path& cells, Cell from, Cell to) {
        // A world that the events show may well have edges that they do not.
        if (isLoggedStep(from, to) ||
            (exam_.context.steps == StepRules::Events && !rules_.judge(from, to))) {
            hasLoggedLeg_ = true;
            return true;
        }
        const Judgment step = rules_.judge(from, to);
        if (step) {
            cells.push_back(to);
            if (step.arc.heading) noteGrazing(from, to);
            return true;
        }
        const auto isOnMap = [&](Cell cell) {
            return rules_.map().grid->contains(rules_.toGrid(cell));
        };
        if (!isGraph() && isOnMap(from) && isOnMap(to))
            std::ranges::copy(cellsAlongLine(rules_.movement().hex, from, to, false),
                              std::back_inserter(cells));
        const bool isRun = isLegalRun(from, to);
        const bool isLine = exam_.path.isSmoothed || !isBeside(from, to);
        const auto blockage = isRun || !isLine ? std::nullopt : obstacleOnLine(from, to);
        if (isRun || (exam_.path.isSmoothed && !blockage)) {
            noteGrazing(from, to);
            return true;
        }
        const std::string leg = concat(" from ", exam_.name(from), " to ", exam_.name(to));
        const Sighting sighting =
            blockage && blockage->cell != to
                ? Sighting{history_.lastStep(), blockage->cell,
                           concat("The path's leg", leg, " crosses ",
                                  blockage->obstacle == Obstacle::Blocked ? "a thin wall"
                                                                          : "the wall",
                                  " at ", exam_.name(blockage->cell), '.')}
                : Sighting{
                      history_.lastStep(), to,
                      concat("The path's step", leg, ' ', describeObstacle(*step.obstacle), '.')};
        const bool isFirst = exam_.log.count(FindingKind::IllegalMove) == 0;
        keepDetail(exam_.illegalSteps,
                   {from, to, blockage ? Obstacle::NoLineOfSight : *step.obstacle});
        exam_.log.error(FindingKind::IllegalMove, [&] { return Sighting(sighting); });
        if (isFirst && blockage && blockage->cell != to) {
            Finding& finding = *exam_.log.find(FindingKind::IllegalMove);
            finding.headline = "A straight leg of the path crosses a wall";
            finding.codeFix = "In the smoothing, drop a waypoint only if every cell that the new "
                              "line passes through is free.";
        }
        return false;
    }

    Examination& exam_;
    const SearchHistory& history_ = exam_.history;
    const AuditRules& rules_ = exam_.rules;
    const PathHabits& habits_ = exam_.context.memory.habits();
    /// A leg has no cost on the map, so the path has none.
    bool hasLoggedLeg_ = false;
    mutable std::optional<std::vector<std::array<int, 4>>> longSteps_;
};

} // namespace

void findPathSymptoms(Examination& exam) {
    // Without events, the faces under a line were only guessed, and the line itself is judged
    // later.
    const RecordedSearch& search = exam.search;
    if (!search.path.empty() && (search.corners.empty() || !search.events.empty()))
        PathCheck(exam).run();
}

} // namespace pathscope::detail
