#pragma once

#include "app/formats/levels/scenario.hpp"

#include <chrono>
#include <functional>

namespace pathscope::benchmark {

using namespace app;

struct Lap {
    double seconds = 0;
    double expanded = 0;
    double totalCost = 0;
    double recordedBytes = 0;
    /// The least processor time of any lap. race() fills it in.
    double cpuSeconds = 0;

    double nanosecondsEach() const { return 1e9 * seconds / expanded; }
};

/// Runs a set of queries once. What it prepared beforehand is not timed.
using Racer = std::function<Lap()>;

struct Course {
    const Grid& grid;
    SearchOptions options;
    std::vector<Query> queries;
};

Racer pathscopeRacer(const Course& course, bool records);
/// Before each search it writes to 4 MiB of other data, untimed, as the rest of a game's frame
/// would.
Racer interruptedRacer(const Course& course);
/// Always with octile on squares, the hex distance on hexes and the Euclidean distance on a graph.
Racer boostRacer(const Course& course);
/// Always under Moving AI's rules, the only ones that it has. `algorithm` is its own name for one.
Racer warthogRacer(const Course& course, const FilePath& program, const std::string& algorithm);
/// An entry of the Grid-based Path Planning Competition, under the same rules. It prepares the map
/// at once.
Racer competitionRacer(const Course& course, const FilePath& program);

/// The racers take turns, and each keeps its quickest lap.
std::vector<Lap> race(const std::vector<Racer>& racers, int laps);

using AddFigure = std::function<void(const std::string& name, double figure)>;

Grid withRandomTerrain(Grid grid);
/// Races Boost.Graph on the map read as hexes, as it is and with terrain.
void raceHexes(const Grid& grid, const std::vector<Query>& queries, int laps, const AddFigure& add);
/// Races Boost.Graph on seeded geometric graphs.
void raceGraphs(int laps, const AddFigure& add);

/// Reads and audits a session of paths with a moving door, on at most 512x512 cells of the map.
void raceAudit(const Grid& whole, std::size_t searches, int laps, const AddFigure& add);

/// The benchmarks on generated maps: short queries, allocations, seeking, and growth with size.
void measureScaling();
/// Prints the processor time that pathscope itself takes to check a program.
void measureCheck();
/// The time of a frame of the replay while it is scrubbed, in a minute and in an hour of 500 units.
void measureScrubbing();

template <class Work> double secondsFor(const Work& work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

template <class T> T orThrow(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}

} // namespace pathscope::benchmark
