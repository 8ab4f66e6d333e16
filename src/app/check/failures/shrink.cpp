#include "app/check/failures/shrink.hpp"

#include "pathscope/grid/detail/cell_rect.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/grid/detail/neighbors.hpp"
#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <utility>

namespace pathscope::app {

namespace {

CellRect wholeOf(const Grid& grid) { return {{0, 0}, {grid.width(), grid.height()}}; }

std::array<std::int64_t, 5> sizeOf(const Sequence& sequence) {
    std::int64_t cells = 0;
    std::int64_t obstacles = 0;
    std::int64_t roughness = 0;
    std::int64_t distance = 0;
    for (const Question& question : sequence) {
        cells += question.cells();
        wholeOf(*question.grid).forEach([&](Cell cell) {
            const Terrain terrain = question.grid->at(cell);
            obstacles += terrain != Terrain{} ? 1 : 0;
            roughness += terrain.digits();
        });
        const Cell between = question.goal - question.start;
        distance += std::abs(between.x) + std::abs(between.y);
    }
    return {std::ssize(sequence), cells, obstacles, roughness, distance};
}

/// Takes out `count` columns (or rows) from `first` on. An end among them moves to the next one.
Question withoutLines(const Question& question, int Cell::* axis, int first, int count) {
    Cell size = wholeOf(*question.grid).end;
    if (count >= size.*axis || first + count > size.*axis) return question;
    size.*axis -= count;
    const auto moved = [&](Cell cell) {
        if (cell.*axis >= first) cell.*axis = std::max(first, cell.*axis - count);
        cell.*axis = std::min(cell.*axis, size.*axis - 1);
        return cell;
    };
    const Cell start = moved(question.start);
    const Cell goal = moved(question.goal);
    const auto terrainAt = [&](Cell cell) {
        const bool isEnd = cell == start || cell == goal;
        if (cell.*axis >= first) cell.*axis += count;
        return isEnd && !question.grid->isFree(cell) ? Terrain{} : question.grid->at(cell);
    };
    return {makeGrid(size.x, size.y, terrainAt), start, goal};
}

Question withTerrain(const Question& question, CellRect area, Terrain terrain) {
    Grid grid = *question.grid;
    area.forEach([&](Cell cell) { grid.set(cell, terrain); });
    return {std::move(grid), question.start, question.goal};
}

/// Tries one edit after another, large ones first, and keeps each that leaves the failure in place.
/// It goes around until a whole round has changed nothing.
class Shrinker {
public:
    Shrinker(Sequence failing, const std::function<bool(const Sequence&)>& fails,
             const std::function<bool()>& isOutOfTime)
        : best_(std::move(failing)), fails_(fails), isOutOfTime_(isOutOfTime) {}

    Sequence run() {
        while (std::exchange(hasShrunk_, false) && !isOutOfTime_()) {
            dropQuestions();
            // State often carries over only between equal maps, so all are edited alike first.
            editMaps(0, best_.size());
            for (std::size_t index = 0; best_.size() > 1 && index < best_.size(); ++index)
                editMaps(index, index + 1);
        }
        return best_;
    }

private:
    bool keepIfFailing(Sequence candidate) {
        if (isOutOfTime_() || !isSimpler(candidate, best_) || !fails_(candidate)) return false;
        best_ = std::move(candidate);
        return hasShrunk_ = true;
    }

    void dropQuestions() {
        for (std::size_t count = best_.size() - 1; count > 0; count /= 2)
            for (std::size_t first = 0; first + count < best_.size();) {
                Sequence fewer = best_;
                const auto from = fewer.begin() + static_cast<std::ptrdiff_t>(first);
                fewer.erase(from, from + static_cast<std::ptrdiff_t>(count));
                if (!keepIfFailing(std::move(fewer))) first += count;
            }
    }

    template <class Edit> bool tryEdit(const Edit& edit) {
        if (isOutOfTime_()) return false;
        Sequence edited = best_;
        for (std::size_t index = first_; index < end_; ++index) edited[index] = edit(best_[index]);
        return keepIfFailing(std::move(edited));
    }

    Cell size() const { return wholeOf(*best_[end_ - 1].grid).end; }
    int longestStride() const {
        return static_cast<int>(
            std::bit_floor(static_cast<unsigned>(std::max(size().x, size().y))));
    }

    void editMaps(std::size_t first, std::size_t end) {
        first_ = first;
        end_ = end;
        for (int count = longestStride(); count > 0; count /= 2)
            for (int Cell::* axis : {&Cell::x, &Cell::y}) dropLines(axis, count);
        for (int side = 2 * longestStride(); side > 0; side /= 2) clearSquares(side);
        for (Cell Question::* place : {&Question::start, &Question::goal})
            for (const Cell step : kOffsets) moveEnd(place, step);
    }

    void dropLines(int Cell::* axis, int count) {
        for (int first = 0; first < size().*axis;) {
            const int taken = std::min(count, size().*axis - first);
            if (!tryEdit([&](const Question& of) { return withoutLines(of, axis, first, taken); }))
                first += count;
        }
    }

    void clearSquares(int side) {
        for (int y = 0; y < size().y; y += side)
            for (int x = 0; x < size().x; x += side) {
                const CellRect square{{x, y}, {x + side, y + side}};
                const auto tryCost = [&](int cost) {
                    const Terrain terrain = *Terrain::withCost(cost);
                    return tryEdit(
                        [&](const Question& of) { return withTerrain(of, square, terrain); });
                };
                // A single rough cell that is needed gets the least cost that will do.
                const auto costs =
                    side == 1 ? static_cast<int>(best_[end_ - 1].grid->at({x, y}).digits()) : 0;
                for (int cost = 1; cost < std::max(2, costs); ++cost)
                    if (tryCost(cost)) break;
            }
    }

    void moveEnd(Cell Question::* place, Cell step) {
        while (tryEdit([&](Question of) {
            if (of.grid->isFree(of.*place + step)) of.*place = of.*place + step;
            return of;
        })) {
        }
    }

    Sequence best_;
    const std::function<bool(const Sequence&)>& fails_;
    const std::function<bool()>& isOutOfTime_;
    bool hasShrunk_ = true;
    /// The questions that an edit applies to.
    std::size_t first_ = 0;
    std::size_t end_ = 0;
};

} // namespace

bool isSimpler(const Sequence& a, const Sequence& b) { return sizeOf(a) < sizeOf(b); }

Sequence shrink(Sequence failing, const std::function<bool(const Sequence&)>& fails,
                const std::function<bool()>& isOutOfTime) {
    return Shrinker(std::move(failing), fails, isOutOfTime).run();
}

} // namespace pathscope::app
