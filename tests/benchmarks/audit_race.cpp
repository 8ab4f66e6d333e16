#include "app/formats/traces/trace_stream.hpp"
#include "benchmarks/racer.hpp"
#include "pathscope/analysis/detail/tuning/query_batch.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include <random>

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

/// What a session is like.
struct SessionKind {
    std::string flags = {};
    /// The map is edited before every so many searches.
    std::int64_t editEvery = 10;
    /// An edit opens a wall for good. Otherwise the door opens, and shuts on the middle of the last
    /// path.
    bool digs = false;
    /// If this is not 0, a goal is at most so many steps from its start.
    std::size_t longestPath = 0;
};

/// A session of correct paths. It shortens the course's queries if the kind asks for that.
std::string sessionOf(Course& course, const SessionKind& kind) {
    RecordedSearch search;
    search.grid = std::make_shared<Grid>(course.grid);
    search.options = course.options;
    Grid grid = course.grid;
    std::string text;
    TraceWriter writer;
    Search pathfinder;
    std::optional<Cell> door;
    std::mt19937 random(1);
    for (Query& query : course.queries) {
        std::vector<MapEdit> edits;
        search.frame = search.frame.value_or(0) + 1;
        const bool isEdited = *search.frame % kind.editEvery == 0 && !search.path.empty();
        for (int tries = 0; isEdited && kind.digs && edits.empty() && tries < 100; ++tries)
            if (const Cell cell = grid.data().cellAt(random() % grid.data().size());
                !grid.isFree(cell))
                edits.push_back({cell, Terrain{}});
        if (isEdited && !kind.digs) {
            if (door) edits.push_back({*door, course.grid.at(*door)});
            door = search.path[search.path.size() / 2];
            edits.push_back({*door, Terrain::wall()});
        }
        for (const MapEdit& edit : edits) grid.set(edit.cell, edit.terrain);
        pathfinder.start(orThrow(PreparedMap::prepare(grid, course.options)), query.start,
                         query.goal);
        pathfinder.finish();
        Path path = pathfinder.result().path;
        if (kind.longestPath > 0 && path.size() > kind.longestPath) {
            path.resize(kind.longestPath + 1);
            query.goal = path.back();
        }
        search.start = query.start;
        search.goal = query.goal;
        search.end(std::move(path), "");
        writer.appendHeader(text, search, {search.grid.get()}, {edits});
        appendPathLine(text, {search.grid.get()}, search, EventLines::Written);
    }
    return text;
}

/// The laps of the audit and of plain A*.
std::vector<Lap> raceSession(const Grid& grid, const SessionKind& kind, std::size_t searches,
                             int laps) {
    Course course{grid, orThrow(withSettings({}, orThrow(parseFlags(kind.flags)))), {}};
    course.queries =
        orThrow(randomQueries(grid, course.options, std::max<std::size_t>(searches, 1), 1));
    const TraceInput trace{{}, std::make_shared<std::string>(sessionOf(course, kind))};
    const Racer audit = [&] {
        return Lap{secondsFor([&] {
            Progress progress;
            if (!orThrow(loadSession(trace, SearchStore(), 1, progress)).profile.errors.empty())
                throw std::runtime_error("a correct session was accused");
        })};
    };
    return race({audit, pathscopeRacer(course, false)}, laps);
}

} // namespace

void raceAudit(const Grid& whole, std::size_t searches, int laps, const AddFigure& add) {
    const Grid grid = croppedTo(whole, 512);
    const Grid rough = withRandomTerrain(grid);
    const auto addRatio = [&](const char* name, const Grid& map, const SessionKind& kind,
                              std::size_t count) {
        const std::vector<Lap> times = raceSession(map, kind, count, laps);
        add(name, times[0].cpuSeconds / times[1].cpuSeconds);
        return times[0];
    };
    addRatio("auditing a session of paths, over plain A*'s processor time", grid, {}, searches);
    const Lap onTerrain = addRatio("the same with terrain", rough, {}, searches / 4);
    add("cores that this kept busy", onTerrain.cpuSeconds / onTerrain.seconds);
    addRatio("terrain, and walls that open for good", rough, {.digs = true}, searches / 4);
    addRatio("an edit before every search", grid, {.editEvery = 1}, searches / 4);
    addRatio("four directions", grid, {"--moves 4"}, searches / 4);
    addRatio("corner cutting", grid, {"--corner-cutting always"}, searches / 4);
    addRatio("hexes", grid, {"--hex odd-r"}, searches / 4);
    addRatio("20 searches on the whole map", whole, {}, 20);
    const std::size_t count = std::max<std::size_t>(searches / 4, 1);
    const Lap brief = raceSession(grid, {.longestPath = 20}, count, laps).front();
    add("microseconds to read and audit a path of 20 steps",
        1e6 * brief.cpuSeconds / static_cast<double>(count));
}

} // namespace pathscope::benchmark
