#pragma once

#include "app/check/questions/question.hpp"
#include <cstdint>
#include <random>

namespace pathscope::app {

/// Makes random questions that are likely to show a mistake. The same seed gives the same ones on
/// every platform. The start and the goal are always free cells.
class QuestionMaker {
public:
    QuestionMaker(std::uint64_t seed, bool hasTerrain) : random_(seed), hasTerrain_(hasTerrain) {}

    /// Maps begin small, and grow to 32 cells a side. Some questions follow up on the one before,
    /// to find state that a search leaves behind.
    Question next();
    /// As next(), but on this map, which must have a free cell.
    Question nextOn(const std::shared_ptr<const Grid>& level);
    /// A question on a new map of this size.
    Question ofSize(int width, int height);

private:
    int below(int end) { return static_cast<int>(random_() % static_cast<std::uint64_t>(end)); }
    bool chance(int percent) { return below(100) < percent; }
    Cell anyCell(const Grid& grid) { return {below(grid.width()), below(grid.height())}; }
    Cell freeCell(const Grid& grid);
    void addLine(Grid& grid, Cell step, int gaps);
    void addTrap(Grid& grid);
    Grid makeMap(int width, int height);
    Question followUp();

    std::mt19937_64 random_;
    bool hasTerrain_;
    std::uint64_t count_ = 0;
    Question last_;
};

} // namespace pathscope::app
