#pragma once

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/navmesh/flat_point.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace pathscope::test {

/// Writes the trace of a game whose units do what a test tells them, on a map of 24x12 with a wall
/// from 12,6 to 12,9.
class ScriptedGame {
public:
    /// What is written for a point, which counts cells.
    struct Units {
        double cellSize = 1;
        detail::FlatPoint shift = {};
    };

    ScriptedGame() = default;
    explicit ScriptedGame(Units units) : units_(units) {}

    /// The agent asks for a path, and gets these corners.
    ScriptedGame& search(const std::string& agent, const std::vector<Cell>& corners) {
        std::vector<std::string> places;
        places.reserve(corners.size());
        for (const Cell corner : corners)
            places.push_back(units_.cellSize == 1 ? detail::concat('[', corner, ']')
                                                  : pointText(middleOf(corner)));
        text += detail::concat(R"({"pathscope_trace":3,"frame":)", frame, R"(,"agent":")", agent,
                               R"(","start":)", places.front(), R"(,"goal":)", places.back(),
                               std::exchange(isFirst_, false) ? world() : "", "}\n{\"path\":[",
                               detail::join(places, ","), "]}\n");
        return *this;
    }
    ScriptedGame& place(const std::string& agent, Cell cell) {
        at_[agent] = middleOf(cell);
        return *this;
    }
    ScriptedGame& remove(const std::string& agent) {
        at_.erase(agent);
        return *this;
    }
    /// Walks there in a straight line, at a cell in ten frames, while the others stand.
    ScriptedGame& walk(const std::string& agent, Cell to) { return walkAll({{agent, to}}); }
    ScriptedGame& walkAll(const std::map<std::string, Cell>& goals) {
        for (bool isMoving = true; isMoving; wait(1)) {
            isMoving = false;
            for (const auto& [agent, goal] : goals) {
                const detail::FlatPoint way = middleOf(goal) - at_[agent];
                isMoving = isMoving || way.length() > 0.11;
                at_[agent] =
                    way.length() > 0.11 ? at_[agent] + way * (0.1 / way.length()) : middleOf(goal);
            }
        }
        return *this;
    }
    ScriptedGame& moveBy(const std::string& agent, detail::FlatPoint offset) {
        at_[agent] = at_[agent] + offset;
        return wait(1);
    }
    ScriptedGame& wait(int frames) {
        for (const int end = frame + frames; frame < end; ++frame)
            for (const auto& [agent, at] : at_)
                text += detail::concat(R"({"frame":)", frame, R"(,"agent":")", agent, R"(","at":)",
                                       pointText(at + units_.shift), "}\n");
        return *this;
    }
    ScriptedGame& idle(const std::string& agent) {
        text +=
            detail::concat(R"({"frame":)", frame, R"(,"agent":")", agent, "\",\"idle\":true}\n");
        return *this;
    }
    ScriptedGame& edit(Cell cell, int cost) {
        text += detail::concat(R"({"frame":)", frame, R"(,"edits":[[)", cell, ',', cost, "]]}\n");
        return *this;
    }

    std::string text;
    int frame = 0;

private:
    static detail::FlatPoint middleOf(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }
    std::string pointText(detail::FlatPoint point) const {
        return detail::concat('[', point.x * units_.cellSize, ',', point.y * units_.cellSize, ']');
    }
    std::string world() const {
        std::vector<std::string> rows(12, '"' + std::string(24, '.') + '"');
        for (std::size_t y = 6; y <= 9; ++y) rows[y][13] = '#';
        return detail::concat(
            R"(,"map":[)", detail::join(rows, ","), ']',
            units_.cellSize == 1 ? "" : detail::concat(R"(,"cell_size":)", units_.cellSize));
    }

    Units units_;
    std::map<std::string, detail::FlatPoint> at_;
    bool isFirst_ = true;
};

} // namespace pathscope::test
