#include "app/check/questions/question_maker.hpp"

#include "pathscope/grid/detail/cell_rect.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/grid/detail/neighbors.hpp"
#include <utility>

namespace pathscope::app {

/// Takes a random cell, often on an edge, and goes on in reading order if it is a wall.
Cell QuestionMaker::freeCell(const Grid& grid) {
    constexpr int kRandomTries = 20;
    Cell cell;
    for (int tries = 0; tries < kRandomTries; ++tries) {
        cell = anyCell(grid);
        if (chance(25)) cell.x = chance(50) ? 0 : grid.width() - 1;
        if (chance(25)) cell.y = chance(50) ? 0 : grid.height() - 1;
        if (grid.isFree(cell)) break;
    }
    while (!grid.isFree(cell))
        cell =
            cell.x + 1 < grid.width() ? cell + Cell{1, 0} : Cell{0, (cell.y + 1) % grid.height()};
    return cell;
}

/// Adds a wall from edge to edge. A diagonal one has a gap between each two of its cells.
void QuestionMaker::addLine(Grid& grid, Cell step, int gaps) {
    Cell cell = anyCell(grid);
    while (grid.contains(cell - step)) cell = cell - step;
    Path line;
    for (; grid.contains(cell); cell = cell + step) line.push_back(cell);
    for (; gaps > 0 && !line.empty(); --gaps)
        line.erase(line.begin() + below(static_cast<int>(line.size())));
    for (const Cell wall : line) grid.set(wall, Terrain::wall());
}

/// Adds three sides of a box, into which a heuristic leads.
void QuestionMaker::addTrap(Grid& grid) {
    const Cell corner = anyCell(grid);
    const CellRect box = CellRect::spanning(corner, anyCell(grid));
    const Cell opening = kOffsets[static_cast<std::size_t>(below(4))];
    box.forEach([&](Cell cell) {
        for (const Cell side : {Cell{0, -1}, Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}})
            if (side != opening && !box.contains(cell + side)) grid.set(cell, Terrain::wall());
    });
}

Grid QuestionMaker::makeMap(int width, int height) {
    // Half of the maps are noise. The others are nearly open, which makes ties, and get shapes.
    const bool isNoise = chance(50);
    const int wallPercent = isNoise ? 10 + below(30) : 5 * below(3);
    const int roughPercent = hasTerrain_ ? 20 * below(5) : 0;
    Grid grid = makeGrid(width, height, [&](Cell /*cell*/) {
        if (chance(wallPercent)) return Terrain::wall();
        return chance(roughPercent) ? *Terrain::withCost(2 + below(8)) : Terrain{};
    });
    for (int shapes = isNoise ? 0 : below(2 + (width + height) / 8); shapes > 0; --shapes) {
        const Cell step = kOffsets[static_cast<std::size_t>(below(kDirectionCount))];
        if (chance(35))
            addTrap(grid);
        else
            addLine(grid, step, chance(20) ? 0 : 1 + below(2));
    }
    grid.set(anyCell(grid), {});
    return grid;
}

Question QuestionMaker::ofSize(int width, int height) {
    Question question(makeMap(width, height), {}, {});
    question.start = freeCell(*question.grid);
    question.goal = freeCell(*question.grid);
    // Of two goals the farther tells more.
    const auto distanceTo = [&](Cell cell) {
        return std::abs(cell.x - question.start.x) + std::abs(cell.y - question.start.y);
    };
    if (const Cell other = freeCell(*question.grid); distanceTo(other) > distanceTo(question.goal))
        question.goal = other;
    return question;
}

Question QuestionMaker::followUp() {
    Question question = last_;
    if (chance(15)) return question;
    if (chance(25)) {
        std::swap(question.start, question.goal);
        return question;
    }
    if (chance(60)) question.start = freeCell(*question.grid);
    question.goal = chance(8) ? question.start : freeCell(*question.grid);
    return question;
}

Question QuestionMaker::next() {
    constexpr std::uint64_t kSmallQuestions = 100;
    const bool isFirst = count_++ == 0;
    if (!isFirst && chance(20)) return last_ = followUp();
    if (!isFirst && chance(5)) {
        // The same query after an edit shows a cache that is never cleared.
        Grid edited = *last_.grid;
        for (int edits = 0; edits < 3; ++edits)
            if (const Cell cell = anyCell(edited); cell != last_.start && cell != last_.goal)
                edited.set(cell, edited.isFree(cell) ? Terrain::wall() : Terrain{});
        return last_ = Question(std::move(edited), last_.start, last_.goal);
    }
    int longest = 8;
    if (count_ > kSmallQuestions && chance(45)) longest = chance(25) ? 32 : 14;
    const auto side = [&] { return chance(5) ? 1 + below(2) : 3 + below(longest - 2); };
    const int width = side();
    return last_ = ofSize(width, side());
}

Question QuestionMaker::nextOn(const std::shared_ptr<const Grid>& level) {
    if (last_.grid == level && chance(20)) return last_ = followUp();
    last_.grid = level;
    last_.start = freeCell(*level);
    last_.goal = freeCell(*level);
    return last_;
}

} // namespace pathscope::app
