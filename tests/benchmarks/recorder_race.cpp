#include "benchmarks/recorder_race.hpp"

#include "examples/siege/pathfinder.hpp"
#include "pathscope/trace/recorder.hpp"
#include "recorders/pathscope_recorder.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>
#include <iostream>
#include <limits>
#include <random>
#include <stdexcept>
#include <thread>
#include <vector>

namespace pathscope::benchmark {

namespace {

/// The processor time of the calling thread, or of the process where the system has no such clock.
double threadSeconds() {
#ifdef CLOCK_THREAD_CPUTIME_ID
    timespec now{};
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0) throw std::runtime_error("no clock");
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
#else
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
#endif
}

struct RecorderMode {
    const char* name;
    bool isSummary;
    bool inBackground;
};

constexpr std::array<RecorderMode, 4> kRecorderModes = {{{"summary, background", true, true},
                                                         {"full, background", false, true},
                                                         {"summary, game's thread", true, false},
                                                         {"full, game's thread", false, false}}};

using Trips = std::span<const std::pair<Cell, Cell>>;

double timePlain(siege::Pathfinder& finder, Trips trips, std::size_t& steps) {
    const double began = threadSeconds();
    siege::Unrecorded nothing;
    for (const auto& [start, goal] : trips) steps += finder.find(start, goal, nothing).size();
    return threadSeconds() - began;
}

double timeRecorded(siege::Pathfinder& finder, Trips trips, Recorder& recorder,
                    std::size_t& steps) {
    const double began = threadSeconds();
    for (const auto& [start, goal] : trips) {
        SearchRecording search = recorder.begin(start, goal, "race", "unit 1");
        const Path path = finder.find(start, goal, search);
        search.path(path);
        steps += path.size();
    }
    return threadSeconds() - began;
}

/// Cuts the trips into frames of about 50,000 expansions.
std::vector<Trips> framesOf(siege::Pathfinder& finder, Trips trips) {
    std::vector<Trips> frames;
    siege::Unrecorded nothing;
    std::size_t first = 0;
    std::uint64_t expansions = 0;
    for (std::size_t i = 0; i < trips.size(); ++i) {
        finder.find(trips[i].first, trips[i].second, nothing);
        expansions += finder.expansions();
        if (expansions < 50'000 && i + 1 < trips.size()) continue;
        frames.push_back(trips.subspan(first, i + 1 - first));
        first = i + 1;
        expansions = 0;
    }
    return frames;
}

std::string scratchTrace() {
    const std::string name = "pathscope-race-" + std::to_string(std::random_device{}());
    return (std::filesystem::temp_directory_path() / name).string();
}

/// Prints the median time of a call, over frames of 500 calls between which the writer catches up.
template <class AnyRecorder> void timeCallsOf(const char* name, AnyRecorder& recorder) {
    constexpr int kUnits = 500;
    int frame = 0;
    const auto time = [&](const char* what, const auto& call) {
        std::vector<double> times(201);
        for (double& nanoseconds : times) {
            recorder.setFrame(++frame);
            const double began = threadSeconds();
            for (int unit = 0; unit < kUnits; ++unit) call(unit);
            nanoseconds = (threadSeconds() - began) * 1e9 / kUnits;
            std::thread([&] { recorder.flush(); }).join();
        }
        std::ranges::sort(times);
        std::cout << name << ", " << what << ": " << static_cast<int>(times[100]) << " ns\n";
    };
    std::vector<GraphPoint> path;
    auto find = recorder.wrap([&](GraphPoint, GraphPoint) { return &path; });
    const auto search = [&](int unit) { find.forAgent(unit)(path.front(), path.back()); };
    path = {{0.5, 0.5}, {1.5, 0.5}};
    time("a wrapped call with a path of 2", search);
    while (path.size() < 100) path.push_back({path.back().x + 1, 0.5});
    time("with a path of 100", search);
    time("a position that stands", [&](int unit) { recorder.position(unit, path[0]); });
    time("one that is written",
         [&](int unit) { recorder.position(unit, path[static_cast<std::size_t>(frame % 100)]); });
}

} // namespace

void timeOneCall() {
    const std::string file = scratchTrace();
    {
        Recorder library({.summary = true, .backgroundThread = true});
        library.setMap(*Grid::filled(100, 100));
        if (!library.streamTo(file.c_str())) throw std::runtime_error("cannot write the trace");
        timeCallsOf("library", library);
    }
    {
        PathRecorder header(file);
        header.setMap(100, 100, [](int, int) { return 1; });
        timeCallsOf("header", header);
    }
    std::filesystem::remove(file);
}

void raceRecorder(const Grid& grid, std::span<const std::pair<Cell, Cell>> trips, int laps,
                  const std::function<void(const std::string& name, double figure)>& add) {
    siege::Pathfinder finder(grid);
    const std::vector<Trips> frames = framesOf(finder, trips);
    const std::string file = scratchTrace();
    for (const RecorderMode& mode : kRecorderModes) {
        // The queue has no bound, since a lap that dropped events would look quicker than it is.
        Recorder recorder({.summary = mode.isSummary,
                           .backgroundThread = mode.inBackground,
                           .queueBytes = std::numeric_limits<std::size_t>::max()});
        recorder.setMap(grid);
        std::vector<double> ratios;
        // The first lap only fills the recorder's pool of buffers.
        for (int lap = 0; lap <= laps; ++lap) {
            if (!recorder.streamTo(file.c_str()))
                throw std::runtime_error("cannot write the trace");
            std::size_t plainSteps = 0;
            std::size_t recordedSteps = 0;
            double plain = 0;
            double recorded = 0;
            for (std::size_t i = 0; i < frames.size(); ++i) {
                // Whichever runs second finds the cache warm, so the two take turns to go first.
                const bool isPlainFirst = (i + static_cast<std::size_t>(lap)) % 2 == 0;
                if (isPlainFirst) plain += timePlain(finder, frames[i], plainSteps);
                recorded += timeRecorded(finder, frames[i], recorder, recordedSteps);
                if (!isPlainFirst) plain += timePlain(finder, frames[i], plainSteps);
                // The wait for the screen, in which the writer catches up.
                std::thread([&] { recorder.flush(); }).join();
            }
            if (plainSteps != recordedSteps) throw std::runtime_error("recording changed a path");
            if (lap > 0) ratios.push_back(recorded / plain);
        }
        std::ranges::sort(ratios);
        add(std::string("recorder: ").append(mode.name), ratios[ratios.size() / 2]);
    }
    std::filesystem::remove(file);
}

} // namespace pathscope::benchmark
