// pathscope_benchmark [--warthog PROGRAM] [--warthog-jps PROGRAM] [--entry PROGRAM] [--queries N]
//                     [--laps N] [--only PART] FILE.scen...
// Without files it measures scaling on generated maps. docs/performance.md has the parts and the
// method.

#include "benchmarks/racer.hpp"
#include "benchmarks/recorder_race.hpp"

#include <fmt/format.h>

#include "pathscope/analysis/detail/tuning/tuning.hpp"
#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

namespace pathscope::benchmark {

namespace {

struct Arguments {
    FilePath warthog;
    FilePath warthogJps;
    FilePath entry;
    std::size_t queries = 60;
    int laps = 3;
    std::string only;
    std::vector<FilePath> scenarios;
};

/// Prints each map's figure as it comes, and their summary at the end.
class Scoreboard {
public:
    void add(const std::string& name, double figure) {
        fmt::print("  {:<44}{:8.2f}\n", name, figure);
        figures_[name].push_back(figure);
    }
    void print() const {
        fmt::print("\n{:<46}{:>8}{:>8}{:>8}\n", "Over all maps", "geomean", "least", "most");
        for (const auto& [name, figures] : figures_) {
            double logs = 0;
            for (const double figure : figures) logs += std::log(figure);
            fmt::print("  {:<44}{:8.2f}{:8.2f}{:8.2f}\n", name,
                       std::exp(logs / static_cast<double>(figures.size())),
                       std::ranges::min(figures), std::ranges::max(figures));
        }
    }

private:
    std::map<std::string, std::vector<double>> figures_;
};

/// Evenly spaced through the file, without those that have no path.
std::vector<Query> sample(const Scene& scene, std::size_t count) {
    std::vector<Query> queries;
    for (std::size_t i = 0; i < scene.queries.size();
         i += std::max<std::size_t>(1, scene.queries.size() / count)) {
        const auto& [query, length, isMarked] = scene.queries[i];
        if (length > 0 && scene.grid.isFree(query.start) && scene.grid.isFree(query.goal))
            queries.push_back(query);
    }
    return queries;
}

Course courseOf(const Grid& grid, const std::vector<Query>& queries, const std::string& flags) {
    return {grid, orThrow(withSettings({}, orThrow(parseFlags("--preset movingai " + flags)))),
            queries};
}

void checkSameCost(const Lap& ours, const Lap& peer) {
    if (std::abs(ours.totalCost / peer.totalCost - 1) > 1e-4)
        throw std::runtime_error("a peer found paths of another cost");
}

void racePlain(const Arguments& arguments, const Scene& scene, Scoreboard& scores) {
    const std::vector<Query> queries = sample(scene, arguments.queries);
    const Course root2 = courseOf(scene.grid, queries, "");
    const Course whole = courseOf(scene.grid, queries, "--costs 10,14");
    std::vector racers = {pathscopeRacer(root2, false), boostRacer(root2),
                          pathscopeRacer(whole, false), boostRacer(whole),
                          pathscopeRacer(root2, true)};
    if (!arguments.warthog.empty())
        racers.push_back(warthogRacer(root2, arguments.warthog, "astar"));
    const std::vector<Lap> laps = race(racers, arguments.laps);
    for (const std::size_t ours : {0U, 2U}) {
        const std::string costs = ours == 0 ? "1,sqrt2: " : "10,14: ";
        checkSameCost(laps[ours], laps[ours + 1]);
        scores.add(costs + "ns an expansion", laps[ours].nanosecondsEach());
        scores.add(costs + "times as fast as Boost.Graph",
                   laps[ours + 1].seconds / laps[ours].seconds);
        if (laps.size() > 5)
            scores.add(costs + "times as fast as Warthog", laps[5].seconds / laps[ours].seconds);
    }
    if (laps.size() > 5) checkSameCost(laps[0], laps[5]);
    scores.add("recording: times the plain time", laps[4].seconds / laps[0].seconds);
    scores.add("recording: bytes an expansion", laps[4].recordedBytes / laps[4].expanded);
}

void raceJumps(const Arguments& arguments, const Scene& scene, Scoreboard& scores) {
    const Course course = courseOf(scene.grid, sample(scene, arguments.queries), "--algorithm jps");
    const std::vector<Lap> laps =
        race({pathscopeRacer(course, false), warthogRacer(course, arguments.warthogJps, "jps2+")},
             arguments.laps);
    checkSameCost(laps[0], laps[1]);
    scores.add("JPS: times as fast as Warthog's JPS2+", laps[1].seconds / laps[0].seconds);
    const double preparing =
        secondsFor([&] { orThrow(PreparedMap::prepare(course.grid, course.options)); });
    scores.add("JPS: ms to prepare the map", 1000 * preparing);
}

void raceInterrupted(const Arguments& arguments, const Scene& scene, Scoreboard& scores) {
    const Course course = courseOf(scene.grid, sample(scene, arguments.queries), "");
    const std::vector<Lap> laps = race({interruptedRacer(course), pathscopeRacer(course, false),
                                        warthogRacer(course, arguments.warthog, "astar")},
                                       arguments.laps);
    checkSameCost(laps[0], laps[2]);
    scores.add("cold: times as fast as a warm Warthog", laps[2].seconds / laps[0].seconds);
    scores.add("warm: times as fast as Warthog", laps[2].seconds / laps[1].seconds);
}

/// Races the exact setting that `tune` finds fastest within 40 bytes a cell.
void raceTuned(const Arguments& arguments, const Scene& scene, Scoreboard& scores) {
    const std::size_t cells = scene.grid.data().size();
    Course course = courseOf(scene.grid, sample(scene, 100), "");
    const TunedLevel level{course.grid, course.options, course.queries};
    Progress progress;
    const TuningReport report = orThrow(tune({&level, 1}, {.maxTableBytes = 40 * cells}, progress));
    if (!report.fastest) throw std::runtime_error("no setting is exact");
    const TriedSetting& fastest = report.tried[*report.fastest];
    course.options = orThrow(withSettings(course.options, fastest.settings));
    course.queries = sample(scene, arguments.queries);
    const std::vector<Lap> laps = race(
        {pathscopeRacer(course, false), competitionRacer(course, arguments.entry)}, arguments.laps);
    checkSameCost(laps[0], laps[1]);
    scores.add("tuned: times as fast as the entry", laps[1].seconds / laps[0].seconds);
    scores.add("tuned: microseconds a query",
               1e6 * laps[0].seconds / static_cast<double>(course.queries.size()));
    scores.add("tuned: bytes a cell",
               static_cast<double>(fastest.tableBytes) / static_cast<double>(cells));
    scores.add("tuned: ms to prepare the map", 1000 * fastest.preparationSeconds);
}

void raceOthers(const Arguments& arguments, const Scene& scene, Scoreboard& scores) {
    const std::vector<Query> queries =
        sample(scene, std::max<std::size_t>(1, arguments.queries / 4));
    const auto raceCase = [&](const std::string& name, const Course& course) {
        const std::vector<Lap> laps =
            race({pathscopeRacer(course, false), boostRacer(course)}, arguments.laps);
        scores.add("rate over Boost's, " + name,
                   laps[1].nanosecondsEach() / laps[0].nanosecondsEach());
    };
    raceCase("weight 1.5", courseOf(scene.grid, queries, "--weight 1.5"));
    const Grid rough = withRandomTerrain(scene.grid);
    raceCase("terrain 0.5 to 50", courseOf(rough, queries, "--weight 0.5"));
    for (const char* ties : {"oldest", "high-g", "low-g", "straight"})
        for (const char* costs : {"1,sqrt2", "10,14"})
            raceCase(concat(ties, ' ', costs),
                     courseOf(scene.grid, queries, concat("--ties ", ties, " --costs ", costs)));
}

void raceLandmarks(const Arguments& arguments, const Scene& scene, Scoreboard& scores) {
    const std::vector<Query> few = sample(scene, std::max<std::size_t>(1, arguments.queries / 4));
    const std::vector<Query> many = sample(scene, 4 * arguments.queries);
    const std::vector<Lap> own =
        race({pathscopeRacer(courseOf(scene.grid, few, ""), false),
              pathscopeRacer(courseOf(scene.grid, many, "--landmarks 8"), false),
              pathscopeRacer(courseOf(scene.grid, many, "--landmarks 32"), false)},
             arguments.laps);
    scores.add("8 landmarks: an expansion over plain A*'s",
               own[1].nanosecondsEach() / own[0].nanosecondsEach());
    scores.add("32 landmarks: an expansion over plain A*'s",
               own[2].nanosecondsEach() / own[0].nanosecondsEach());
}

Arguments readArguments(const std::vector<std::string>& words) {
    Arguments arguments;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i] == "--warthog")
            arguments.warthog = words.at(++i);
        else if (words[i] == "--warthog-jps")
            arguments.warthogJps = words.at(++i);
        else if (words[i] == "--entry")
            arguments.entry = words.at(++i);
        else if (words[i] == "--queries")
            arguments.queries = std::max(1UL, std::stoul(words.at(++i)));
        else if (words[i] == "--laps")
            arguments.laps = std::max(1, std::stoi(words.at(++i)));
        else if (words[i] == "--only")
            arguments.only = words.at(++i);
        else
            arguments.scenarios.emplace_back(words[i]);
    }
    return arguments;
}

void run(const Arguments& arguments) {
    if (arguments.only == "check") return measureCheck();
    if (arguments.only == "replay") return measureScrubbing();
    if (arguments.scenarios.empty() && arguments.only != "graphs" && arguments.only != "one-call") {
        measureScaling();
        return;
    }
    Scoreboard scores;
    const AddFigure add = [&](const std::string& name, double figure) { scores.add(name, figure); };
    const auto wants = [&](std::string_view part) {
        return arguments.only.empty() || arguments.only == part;
    };
    for (const FilePath& scenario : arguments.scenarios) {
        const Scene scene = orThrow(loadDocument(scenario, {})).scene;
        fmt::print("{}\n", scene.name);
        if (wants("hexes"))
            raceHexes(scene.grid, sample(scene, arguments.queries), arguments.laps, add);
        if (arguments.only == "recorder") {
            std::vector<std::pair<Cell, Cell>> trips;
            std::ranges::transform(sample(scene, arguments.queries), std::back_inserter(trips),
                                   [](Query query) { return std::pair(query.start, query.goal); });
            raceRecorder(scene.grid, trips, arguments.laps, add);
        }
        if (arguments.only == "audit")
            raceAudit(scene.grid, arguments.queries, arguments.laps, add);
        if (wants("plain")) racePlain(arguments, scene, scores);
        if (wants("landmarks")) raceLandmarks(arguments, scene, scores);
        if (wants("others")) raceOthers(arguments, scene, scores);
        if (wants("cold") && !arguments.warthog.empty()) raceInterrupted(arguments, scene, scores);
        if (wants("tuned") && !arguments.entry.empty()) raceTuned(arguments, scene, scores);
        if (wants("jps") && !arguments.warthogJps.empty()) raceJumps(arguments, scene, scores);
    }
    if (arguments.only == "one-call") timeOneCall();
    if (wants("graphs")) {
        fmt::print("Geometric graphs\n");
        raceGraphs(arguments.laps, add);
    }
    scores.print();
}

} // namespace

} // namespace pathscope::benchmark

int main(int argc, char** argv) {
    try {
        pathscope::benchmark::run(pathscope::benchmark::readArguments({argv + 1, argv + argc}));
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "pathscope_benchmark: {}\n", error.what());
        return 2;
    }
}
