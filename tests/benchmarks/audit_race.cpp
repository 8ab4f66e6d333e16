#include "app/formats/traces/trace_stream.hpp"
#include "benchmarks/racer.hpp"
#include "pathscope/analysis/detail/tuning/query_batch.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"

namespace pathscope::benchmark {

namespace {

/// The middle of the map, if it is larger.
Grid croppedTo(const Grid& grid, int side) {
    Grid cropped =
        orThrow(Grid::filled(std::min(side, grid.width()), std::min(side, grid.height())));
    const Cell corner{(grid.width() - cropped.width()) / 2, (grid.height() - cropped.height()) / 2};
    cropped.data().bounds().forEach([&](Cell cell) { cropped.set(cell, grid.at(cell + corner)); });
    return cropped;
}

/// A session of correct paths. Before every tenth search the door opens, and shuts on the middle of
/// the last path.
std::string sessionWithMovingDoor(const Course& course) {
    RecordedSearch search;
    search.grid = std::make_shared<Grid>(course.grid);
    search.options = course.options;
    Grid grid = course.grid;
    std::string text;
    TraceWriter writer;
    Search pathfinder;
    std::optional<Cell> door;
    for (const Query& query : course.queries) {
        std::vector<MapEdit> edits;
        search.frame = search.frame.value_or(0) + 1;
        if (*search.frame % 10 == 0 && !search.path.empty()) {
            if (door) edits.push_back({*door, course.grid.at(*door)});
            door = search.path[search.path.size() / 2];
            edits.push_back({*door, Terrain::wall()});
        }
        for (const MapEdit& edit : edits) grid.set(edit.cell, edit.terrain);
        pathfinder.start(orThrow(PreparedMap::prepare(grid, course.options)), query.start,
                         query.goal);
        pathfinder.finish();
        search.start = query.start;
        search.goal = query.goal;
        search.end(pathfinder.result().path, "");
        writer.appendHeader(text, search, {search.grid.get()}, {edits});
        appendPathLine(text, {search.grid.get()}, search, EventLines::Written);
    }
    return text;
}

double auditOverSearching(const Grid& grid, std::size_t searches, int laps) {
    Course course{grid, {}, {}};
    course.queries = orThrow(randomQueries(grid, course.options, searches, 1));
    const TraceInput trace{{}, std::make_shared<std::string>(sessionWithMovingDoor(course))};
    const Racer audit = [&] {
        return Lap{secondsFor([&] {
            Progress progress;
            if (!orThrow(loadSession(trace, SearchStore(), 1, progress)).profile.errors.empty())
                throw std::runtime_error("a correct session was accused");
        })};
    };
    const std::vector<Lap> times = race({audit, pathscopeRacer(course, false)}, laps);
    return times[0].cpuSeconds / times[1].cpuSeconds;
}

} // namespace

void raceAudit(const Grid& whole, std::size_t searches, int laps, const AddFigure& add) {
    const Grid grid = croppedTo(whole, 512);
    add("auditing a session of paths, over plain A*'s processor time",
        auditOverSearching(grid, searches, laps));
    add("the same with terrain", auditOverSearching(withRandomTerrain(grid), searches / 4, laps));
}

} // namespace pathscope::benchmark
