#pragma once

#include "pathscope/analysis/detail/audit/answers/belief.hpp"
#include <optional>
#include <vector>

namespace pathscope::detail {

/// Searches again in the world that a belief describes, as that was at the time of an answer.
class BeliefTester {
public:
    /// The log must not change while the tester lives.
    BeliefTester(const LevelLog& log, const Progress& progress)
        : log_(log), progress_(progress), withTerrain_{RouteFinder(log.grid()), log.edits.size()} {}

    const LevelLog& log() const { return log_; }
    SearchResult shortestRoute(const Belief& belief, const Answer& answer);
    /// Whether the answer is right there: a legal and shortest path, or none where none exists.
    bool isRight(const Belief& belief, const Answer& answer);
    /// The same for a wrong answer, to which the belief must make a difference.
    bool explains(const Belief& belief, const Answer& answer);
    /// The walls of the recorded map that the answer's path goes through.
    std::vector<Cell> wallsOn(const Answer& answer);

private:
    /// A map that is moved back and forth through the log's edits.
    struct View {
        RouteFinder routes;
        std::size_t edits = 0;
        /// The belief whose terrain it has, if that is not the recorded one.
        std::optional<Belief::Kind> terrainOf = {};
        /// What a belief has changed on top of those.
        std::vector<CellChange> overlay = {};

        void set(Cell cell, Terrain terrain);
    };

    RouteFinder& show(const Belief& belief, const Answer& answer);
    std::vector<CellChange> overlayOf(const Belief& belief, const Answer& answer) const;
    SearchOptions rulesOf(const Belief& belief, const Answer& answer) const;
    /// How many times the shortest cost the path has there. That is 1 if rightly there is none, and
    /// empty if the answer is wrong in another way.
    std::optional<double> ratioToShortest(const Belief& belief, const Answer& answer);
    bool isAllowed(std::optional<double> ratio, const Answer& answer) const;

    const LevelLog& log_;
    const Progress& progress_;
    View withTerrain_;
    std::optional<View> flat_;
    std::optional<View> raised_;
    Search search_;
};

} // namespace pathscope::detail
