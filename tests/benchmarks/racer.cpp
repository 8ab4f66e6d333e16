#include "benchmarks/racer.hpp"

#include "pathscope/trace/detail/trace.hpp"

#include <cstdlib>
#include <ctime>
#include <random>

namespace pathscope::benchmark {

Racer pathscopeRacer(const Course& course, bool records) {
    return [queries = course.queries, records,
            map = orThrow(PreparedMap::prepare(course.grid, course.options)),
            search = std::make_shared<Search>(), trace = std::make_shared<Trace>()] {
        Lap lap;
        lap.seconds = secondsFor([&] {
            for (const Query query : queries) {
                if (records) trace->reset(traceHeader(map, query.start, query.goal));
                search->start(map, query.start, query.goal, records ? &trace->log() : nullptr);
                // The window resumes in slices too.
                while (search->resume(records ? 5000 : Search::kUnlimited) == Status::Running)
                    trace->catchUp();
                if (records) trace->catchUp();
                const SearchResult result = search->result();
                lap.expanded += static_cast<double>(result.expanded);
                lap.totalCost += result.cost;
                lap.recordedBytes += static_cast<double>(trace->eventBytes());
            }
        });
        return lap;
    };
}

Racer warthogRacer(const Course& course, const FilePath& program) {
    // The map is written anew, because Warthog reads Moving AI's swamp as a wall.
    std::string map = concat("type octile\nheight ", course.grid.height(), "\nwidth ",
                             course.grid.width(), "\nmap\n");
    for (int y = 0; y < course.grid.height(); ++y, map += '\n')
        for (int x = 0; x < course.grid.width(); ++x) map += course.grid.isFree({x, y}) ? '.' : '@';
    std::string scenario = "version 1\n";
    for (const auto [start, goal] : course.queries)
        scenario += concat("0 map ", course.grid.width(), ' ', course.grid.height(), ' ', start.x,
                           ' ', start.y, ' ', goal.x, ' ', goal.y, " 1\n");
    const std::string algorithm = optionValue(course.options, "algorithm");
    return [=] {
        const FilePath folder = std::filesystem::temp_directory_path() /
                                concat("pathscope-race-", std::random_device{}());
        std::filesystem::create_directory(folder);
        const auto inFolder = [&](const char* name) { return shellWord((folder / name).string()); };
        const std::string command = concat(
            shellWord(program.string()), " --alg ", algorithm, " --scen ", inFolder("queries.scen"),
            " --map ", inFolder("level.map"), " >", inFolder("out"), " 2>", inFolder("errors"));
        const bool written =
            writeFile(folder / "queries.scen", scenario) && writeFile(folder / "level.map", map);
        // NOLINTNEXTLINE(cert-env33-c): the user named this program
        if (!written || std::system(command.c_str()) != 0)
            throw std::runtime_error("this failed: " + command);
        const std::string output = orThrow(readFile(folder / "out"));
        std::filesystem::remove_all(folder);

        // It times each search itself, which leaves out its loading and printing.
        const auto lines = split(output, "\r\n");
        const auto columns = split(lines.at(0), "\t");
        const auto sum = [&](std::string_view name) {
            const auto column =
                static_cast<std::size_t>(std::ranges::find(columns, name) - columns.begin());
            double total = 0;
            for (std::size_t line = 1; line < lines.size(); ++line)
                total += parseNumber(split(lines[line], "\t").at(column)).value_or(0);
            return total;
        };
        return Lap{sum("nanos") / 1e9, sum("expanded"), sum("pcost")};
    };
}

std::vector<Lap> race(const std::vector<Racer>& racers, int laps) {
    std::vector<Lap> best(racers.size());
    for (int turn = 0; turn < laps; ++turn) {
        for (std::size_t i = 0; i < racers.size(); ++i) {
            const std::clock_t began = std::clock();
            const Lap lap = racers[i]();
            const double used = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
            const double least = turn == 0 ? used : std::min(used, best[i].cpuSeconds);
            if (turn == 0 || lap.seconds < best[i].seconds) best[i] = lap;
            best[i].cpuSeconds = least;
        }
    }
    return best;
}

} // namespace pathscope::benchmark
