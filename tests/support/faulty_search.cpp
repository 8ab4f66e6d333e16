#include "support/faulty_search.hpp"

#include "pathscope/trace/detail/trace_writer.hpp"
#include "support/random_scene.hpp"
#include "support/reference.hpp"

namespace pathscope::test {

namespace {

class GameSearch {
public:
    GameSearch(const Scene& scene, const SearchHabits& habits)
        : scene_(scene), habits_(habits), dice_(habits.ties) {}

    std::string run() {
        RecordedSearch header;
        header.grid = std::make_shared<Grid>(scene_.grid);
        header.options = scene_.options;
        header.start = scene_.start;
        header.goal = scene_.goal;
        text_ = traceText(header);
        open(scene_.start, {}, 0);
        for (int steps = 0; !open_.empty() && steps < (has(Bug::GivesUp) ? 3 : 2000); ++steps) {
            const Cell cell = takeBest();
            if (cell != scene_.goal || habits_.expandsGoal)
                text_ += concat("{\"expand\":[", cell, "]}\n");
            if (cell == scene_.goal || expand(cell)) return text_ + pathLine();
        }
        return text_ + "{\"path\":null}\n";
    }

private:
    struct Visited {
        float g = 0;
        float h = 0;
        float key = 0;
        Cell parent;
    };

    bool has(Bug bug) const { return habits_.bug == bug; }
    Visited& at(Cell cell) { return cells_[{cell.x, cell.y}]; }
    bool isOpen(Cell cell) const { return std::ranges::count(open_, cell) > 0; }

    Cell takeBest() {
        std::ranges::rotate(open_, open_.begin() + dice_.below(static_cast<int>(open_.size())));
        const auto best =
            std::ranges::min_element(open_, {}, [this](Cell cell) { return at(cell).key; });
        const Cell cell = *best;
        open_.erase(best);
        return cell;
    }

    void open(Cell cell, std::optional<Cell> parent, float g) {
        auto h = static_cast<float>(scene_.options.weight * referenceEstimate(scene_, cell));
        if (has(Bug::DoubledH)) h *= 2;
        if (has(Bug::RaggedH) && (cell.x + cell.y) % 3 == 0) h = 0;
        if (has(Bug::AddsToH)) h += at(cell).h;
        at(cell) = {g, h, has(Bug::StaleOrder) && isOpen(cell) ? at(cell).key : g + h,
                    parent.value_or(cell)};
        if (!isOpen(cell)) open_.push_back(cell);
        text_ += concat("{\"open\":[", cell,
                        "],\"parent\":", parent ? concat('[', *parent, ']') : "null",
                        ",\"g\":", formatDigits(g, 7), ",\"h\":", formatDigits(h, 7), "}\n");
    }

    /// Returns whether it stopped at the goal.
    bool expand(Cell cell) {
        Scene believed = scene_;
        if (has(Bug::IgnoresCorners))
            believed.options.movement.cornerCutting = CornerCutting::Always;
        if (has(Bug::DiagonalCostsAsStraight))
            believed.options.movement.diagonal = believed.options.movement.straight;
        for (const Cell next : cellsAround(cell)) {
            const double step = referenceStep(believed, cell, next);
            if (step == kUnreachable || (has(Bug::ForgetsNorthWest) && next - cell == Cell{-1, -1}))
                continue;
            const float g = at(cell).g + static_cast<float>(step);
            if (cells_.contains({next.x, next.y}) && !updates(next, g)) continue;
            open(next, cell, g);
            if (has(Bug::StopsOnSight) && next == scene_.goal) return true;
        }
        return false;
    }

    bool updates(Cell cell, float g) {
        if (isOpen(cell))
            return has(Bug::AlwaysUpdates) || (g < at(cell).g && !has(Bug::NeverUpdates));
        return has(Bug::NoClosedSet) ? g <= at(cell).g : habits_.reopens && g < at(cell).g;
    }

    std::string pathLine() {
        Path path{scene_.goal};
        while (path.back() != scene_.start) path.push_back(at(path.back()).parent);
        if (has(Bug::OmitsStart) && path.size() > 1) path.pop_back();
        std::ranges::reverse(path);
        return concat("{\"path\":[[", join(path, "],["), "]]}\n");
    }

    const Scene& scene_;
    SearchHabits habits_;
    Dice dice_;
    std::map<std::pair<int, int>, Visited> cells_;
    Path open_;
    std::string text_;
};

} // namespace

std::string traceOfGameSearch(const Scene& scene, const SearchHabits& habits) {
    return GameSearch(scene, habits).run();
}

} // namespace pathscope::test
