#pragma once

// Lets a game's own search report to pathscope. With PATHSCOPE_RECORDER_OFF defined, every call
// here is empty and needs no library.

#include "pathscope/grid/grid.hpp"
#include "pathscope/search/options.hpp"

#include "pathscope/grid/graph.hpp"
#include "pathscope/grid/node_name.hpp"
#include "pathscope/trace/detail/game_types.hpp"
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pathscope {

/// A search that may end at any of several goals, or within a straight distance of one.
struct SearchQuery {
    SearchPlace start;
    std::vector<SearchPlace> goals;
    double goalRadius = 0;
    std::string_view name = {};
    std::string_view agent = {};
};

namespace detail {
class RecorderCore;
struct RecorderLog;
struct RecordingInProgress;

/// An event as a running search stores it. The fields that its parts do not name hold leftovers.
struct BufferedEvent {
    static constexpr unsigned kOpen = 1, kParent = 2, kF = 4, kHeading = 8, kHeadingShift = 6;
    /// These are not events. One has a state in `cell.x`, and the other a point in `g`, `h` and
    /// `f`.
    static constexpr unsigned kSetsState = 16, kSetsPoint = 32;

    static constexpr unsigned partsOf(std::optional<Direction> heading) {
        return heading ? kHeading | static_cast<unsigned>(*heading) << kHeadingShift : 0;
    }

    unsigned parts = 0;
    Cell cell;
    Cell parent;
    double g = 0;
    double h = 0;
    double f = 0;
};

/// Where the game made a call. Some compilers of C++20 have no std::source_location.
struct CallSite {
    static constexpr CallSite here(const char* file = __builtin_FILE(),
                                   int line = __builtin_LINE()) {
        return {file, line};
    }

    const char* file = nullptr;
    int line = 0;
};

template <class Ids>
concept ListOfPlaces = !std::convertible_to<const Ids&, std::span<const Cell>> &&
                       requires(const Ids& ids) { SearchPlace(*std::begin(ids)); };
} // namespace detail

/// How much a Recorder keeps of each search, and which thread writes it.
struct RecorderSettings {
    /// How many of the last searches are kept, for save() and the overlay.
    std::size_t searchesToKeep = 32;
    /// A summary is a search's header, path, count and time. Events are then kept only for the
    /// searches that are slow, return no path or are sampled.
    bool summary = false;
    double slowMilliseconds = 1;
    /// The first search is sampled, and every so many after it. 0 samples none.
    std::uint32_t sampleEvery = 100;
    /// A thread of the recorder's own formats and writes, instead of the one that searches.
    /// Where there are no threads, this has no effect.
    bool backgroundThread = false;
    /// The memory for searches that wait for that thread. Past three quarters of it, searches lose
    /// their events, and past all of it whole searches are left out. The trace notes both.
    std::size_t queueBytes = std::size_t{64} << 20U;
    /// On a graph, how far an agent moves before its position is written again. On a grid that is a
    /// fifth of a cell.
    double graphStep = 0.2;
    /// For a game that searches in cells and moves in other units. Positions are divided by it,
    /// unless there is a cell size.
    double tileSize = 1;
};

template <class Find> class RecordedFunction;

#ifndef PATHSCOPE_RECORDER_OFF

/// One search, written by one thread. Cells are numbered as the recorder's rules say. Leave out
/// each `site`: it is the file and line of your call, for findings to point at.
class SearchRecording {
public:
    SearchRecording(SearchRecording&& other) noexcept;
    SearchRecording& operator=(SearchRecording&&) = delete;
    /// A search that has no result, as when it threw, is written as one that never ended.
    ~SearchRecording();

    /// Whenever a cell gets a G, first or improved. The start has no parent. H includes any weight,
    /// and `f` is needed only where it is not G + H.
    void open(Cell cell, std::optional<Cell> parent, double g, double h,
              std::optional<double> f = {}, std::optional<Direction> heading = {},
              detail::CallSite site = detail::CallSite::here()) {
        using Event = detail::BufferedEvent;
        if (next_ == end_ && !takeBlock()) return;
        if (openSite_.line == 0 && parent) openSite_ = site;
        Event& event = *next_++;
        event.parts = Event::kOpen | (parent ? Event::kParent : 0) | (f ? Event::kF : 0) |
                      Event::partsOf(heading);
        event.cell = cell;
        if (parent) event.parent = *parent;
        event.g = g;
        event.h = h;
        if (f) event.f = *f;
    }
    /// Before the calls of open() that it causes. A heading is a direction on the screen, and is
    /// only for a search that keeps a G for each.
    void expand(Cell cell, std::optional<Direction> heading = {},
                detail::CallSite site = detail::CallSite::here()) {
        if (next_ == end_ && !takeBlock()) return;
        if (expandSite_.line == 0) expandSite_ = site;
        detail::BufferedEvent& event = *next_++;
        event.parts = detail::BufferedEvent::partsOf(heading);
        event.cell = cell;
        ++expansions_;
    }
    /// Takes the place of open() and expand() in a search that reports only how much it did.
    void addExpansions(std::uint64_t count) { expansions_ += count; }
    /// Ends the search. The path runs from the start to the goal, and is empty on failure; a
    /// `status` such as "budget-spent" says that a path may exist all the same.
    void path(std::span<const Cell> cells, std::string_view status = {},
              detail::CallSite site = detail::CallSite::here());

    /// Tells apart the entries at one place, such as by their time. It is a number or a text, and
    /// holds for the events that follow.
    void setState(NodeName state);
    /// Says where the next entry to be opened stands on its navmesh face.
    void setPoint(GraphPoint point);

    /// Ids or points may take the place of cells.
    void open(SearchPlace place, std::optional<SearchPlace> parent, double g, double h,
              std::optional<double> f = {}, detail::CallSite site = detail::CallSite::here());
    void expand(SearchPlace place, detail::CallSite site = detail::CallSite::here());
    template <detail::ListOfPlaces Ids>
    void path(const Ids& ids, std::string_view status = {},
              detail::CallSite site = detail::CallSite::here()) {
        std::vector<Cell> cells;
        // NOLINTNEXTLINE(performance-inefficient-vector-operation): the list may not know its size
        for (const auto& id : ids) cells.push_back(cellOf(id));
        path(std::span<const Cell>(cells), status, site);
    }

private:
    friend class Recorder;
    template <class Find> friend class RecordedFunction;
    SearchRecording(std::shared_ptr<detail::RecorderCore> core,
                    std::unique_ptr<detail::RecordingInProgress> data);
    Cell cellOf(const SearchPlace& place) const;
    /// Makes room for more events. Returns false once the search has ended.
    bool takeBlock();
    void stopClock();
    /// These end a search whose clock has been stopped.
    void addToPath(const SearchPlace& place);
    /// From a cell to itself, an empty list is a path.
    void acceptNoSteps();
    void endPath(std::string_view status, detail::CallSite site);
    void submit();

    /// The unused part of the current block of events.
    detail::BufferedEvent* next_ = nullptr;
    detail::BufferedEvent* end_ = nullptr;
    std::uint64_t expansions_ = 0;
    detail::CallSite openSite_;
    detail::CallSite expandSite_;
    std::shared_ptr<detail::RecorderCore> core_;
    std::unique_ptr<detail::RecordingInProgress> data_;
};

/// Keeps the last searches of a game. Any thread may call it.
class Recorder {
public:
    explicit Recorder(std::size_t searchesToKeep = 32);
    explicit Recorder(const RecorderSettings& settings);

    /// For the searches that begin from now on. The grid is copied, and may be a graph's. The audit
    /// works the rules out from what each search does. Without any map, the events are the world.
    void setMap(const Grid& grid) { setMapWithoutRules(grid); }
    /// Declares the rules too. Of the options, the movement rules, edges, origin, offset,
    /// algorithm, agent size, weight and stop rule count.
    void setMap(const Grid& grid, const SearchOptions& rules);
    /// Says how the cells are numbered, and declares no rules.
    void setMapWithoutRules(const Grid& grid, Origin origin = Origin::TopLeft, Cell offset = {});
    /// Says which cell the x and y of a GraphPoint lie in. A goal's radius is then in those units.
    void setCellSize(double width, double height, GraphPoint worldOrigin = {});
    /// Replaces the edges of the rules, and keeps the map.
    void setEdges(const std::vector<Edge>& edges);
    /// Edits the map for the searches that begin from now on, without copying it. The cell is
    /// numbered like a search's. One outside the map is ignored, as is any on a graph.
    void setCell(Cell cell, Terrain terrain);
    /// The game's frame number, from now on. If it is never set, an agent's second position begins
    /// the next frame.
    void setFrame(std::int64_t frame);

    /// Returns a function that calls `find(start, goal, ...)` and records the query, the path and
    /// the time. It shares this recorder, and may outlive it.
    template <class Find>
    [[nodiscard]] RecordedFunction<Find> wrap(Find find,
                                              detail::CallSite site = detail::CallSite::here()) {
        return {*this, std::move(find), site};
    }
    /// Where an agent is, once a frame. An agent is a name or a number. A Cell means its middle.
    template <class Place> void position(NodeName agent, const Place& place) {
        reportPosition(agent, detail::searchPlaceOf(place));
    }
    /// The agent has stopped following its path on purpose, until its next search.
    void idle(NodeName agent);

    /// The name labels the search, and the agent is who asked for it. Without a background thread,
    /// the search's beginning is in the file when this returns.
    [[nodiscard]] SearchRecording begin(Cell start, Cell goal, std::string_view name = {},
                                        std::string_view agent = {},
                                        detail::CallSite site = detail::CallSite::here());
    [[nodiscard]] SearchRecording begin(SearchPlace start, SearchPlace goal,
                                        std::string_view name = {}, std::string_view agent = {},
                                        detail::CallSite site = detail::CallSite::here());
    [[nodiscard]] SearchRecording begin(const SearchQuery& query,
                                        detail::CallSite site = detail::CallSite::here());

    /// Writes the searches that are kept as a trace file. Returns whether that worked.
    bool save(const char* path) const;
    /// Starts a trace file that gets every search as it runs, for `pathscope --follow`.
    bool streamTo(const char* path);
    /// Waits until every search that has ended is written. Returns false if a write has failed.
    bool flush();
    /// Writes the events so far of the searches that this thread is running, and flushes. It is for
    /// an exit that unwinds no stack, so call it from a terminate, atexit or assert handler.
    void flushRunningSearches();

    /// For the library's own use.
    const std::shared_ptr<detail::RecorderLog>& log() const;

private:
    SearchRecording beginQuery(const SearchPlace& start, std::span<const SearchPlace> goals,
                               double goalRadius, std::string_view name, std::string_view agent,
                               detail::CallSite site);
    void reportPosition(NodeName agent, const SearchPlace& place);

    std::shared_ptr<detail::RecorderCore> core_;
};

/// A game's find-path function that records its calls. Results and exceptions pass through.
template <class Find> class RecordedFunction {
public:
    RecordedFunction(Recorder recorder, Find find, detail::CallSite site)
        : recorder_(std::move(recorder)), find_(std::move(find)), site_(site) {}

    template <class... Arguments> decltype(auto) operator()(Arguments&&... arguments) const {
        return call({}, std::forward<Arguments>(arguments)...);
    }
    /// Says who asks: `findPath.forAgent(unit.id)(start, goal)`.
    auto forAgent(NodeName agent) const {
        return [this, name = agent.id()](auto&&... arguments) -> decltype(auto) {
            return this->call(name, std::forward<decltype(arguments)>(arguments)...);
        };
    }

private:
    template <class Start, class Goal, class... More>
    decltype(auto) call(std::string_view agent, Start&& start, Goal&& goal, More&&... more) const {
        SearchRecording search = recorder_.begin(detail::searchPlaceOf(start),
                                                 detail::searchPlaceOf(goal), {}, agent, site_);
        decltype(auto) result = find_(std::forward<Start>(start), std::forward<Goal>(goal),
                                      std::forward<More>(more)...);
        search.stopClock();
        const auto add = [&](const SearchPlace& place) { search.addToPath(place); };
        // NOLINTNEXTLINE(bugprone-use-after-move): only an argument that was filled in is read
        if (detail::visitReturnedPath(add, result, more...)) search.acceptNoSteps();
        search.endPath({}, site_);
        return result;
    }

    mutable Recorder recorder_;
    mutable Find find_;
    detail::CallSite site_;
};

#endif

} // namespace pathscope

#ifdef PATHSCOPE_RECORDER_OFF
#include "pathscope/trace/detail/recorder_off.hpp"
#endif
