// Records a game's paths and positions for pathscope. It needs C++17 and no library.
//
//     pathscope::PathRecorder recorder("game.jsonl");
//     recorder.setMap(width, height, [&](int x, int y) { return isWall(x, y) ? 0 : 1; });
//     auto recordedFindPath = recorder.wrap(findPath);
//
//     auto path = recordedFindPath.forAgent(unit.id)(start, goal);  // for findPath(start, goal)
//     recorder.position(unit.id, unit.position);                    // in each frame
//
// A place is anything with x and y, or X and Y, and perhaps z; a pair, tuple or array of numbers;
// or a pointer to one. Beside another type, write `PathPoint pathscopePoint(const Yours&)`.
// To record what happens inside a search too, use the library's <pathscope/trace/recorder.hpp>.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <initializer_list>
#include <iterator>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

namespace pathscope {

struct PathPoint {
    double x = 0, y = 0, z = 0;
};

struct PathCell {
    int x = 0, y = 0;
};

/// Who asks or moves: a number or a name.
struct PathAgent {
    PathAgent() = default;
    template <class Id> PathAgent(const Id& id) {
        if constexpr (std::is_integral_v<Id> || std::is_enum_v<Id>)
            name = std::to_string(static_cast<long long>(id));
        else
            name = id;
    }

    std::string name;
};

namespace path_recording {

// Of the overloads that fit a type, the one with the highest rank is chosen.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

template <class... Numbers> PathPoint pointFrom(Numbers... numbers) {
    return {static_cast<double>(numbers)...};
}
template <class P> auto readPoint(const P& p, Rank<6>) -> decltype(pathscopePoint(p)) {
    return pathscopePoint(p);
}
template <class P> auto readPoint(const P& p, Rank<5>) -> decltype(pointFrom(p.x, p.y, p.z)) {
    return pointFrom(p.x, p.y, p.z);
}
template <class P> auto readPoint(const P& p, Rank<4>) -> decltype(pointFrom(p.x, p.y)) {
    return pointFrom(p.x, p.y);
}
template <class P> auto readPoint(const P& p, Rank<3>) -> decltype(pointFrom(p.X, p.Y, p.Z)) {
    return pointFrom(p.X, p.Y, p.Z);
}
template <class P> auto readPoint(const P& p, Rank<2>) -> decltype(pointFrom(p.X, p.Y)) {
    return pointFrom(p.X, p.Y);
}
template <class P> PathPoint readPoint(const P& p, Rank<0>) {
    return std::apply([](auto... numbers) { return pointFrom(numbers...); }, p);
}
template <class P> auto readPoint(const P& p, Rank<1>) -> decltype(void(*p), PathPoint()) {
    return readPoint(*p, Rank<6>());
}
template <class Place> PathPoint pointOf(const Place& place) {
    // A bare array or pointer is x, y and z, as Detour has them, unless it is known to hold two.
    if constexpr (std::is_arithmetic_v<Place> ||
                  !std::is_arithmetic_v<std::remove_pointer_t<std::decay_t<Place>>>)
        return readPoint(place, Rank<6>());
    else if constexpr (std::extent_v<Place> == 2)
        return pointFrom(place[0], place[1]);
    else
        return pointFrom(place[0], place[1], place[2]);
}

template <class T, class = void> inline constexpr bool isList = false;
template <class T>
inline constexpr bool isList<T, std::void_t<decltype(std::begin(std::declval<const T&>()))>> = true;

/// Lines of JSON whose numbers are not formatted yet, since that takes longer than all the rest.
class Lines {
public:
    Lines& add(std::string_view json) {
        text_ += json;
        return *this;
    }
    Lines& number(double value) {
        text_ += kNumber;
        numbers_.push_back(value);
        return *this;
    }
    Lines& point(PathPoint at, bool isFlat = false) {
        text_ += kPoint;
        numbers_.insert(numbers_.end(), {at.x, at.y, isFlat ? 0 : at.z});
        return *this;
    }
    Lines& quoted(std::string_view words) {
        text_ += '"';
        for (const char c : words) {
            const auto code = static_cast<unsigned char>(c);
            if (code >= ' ' && c != '"' && c != '\\')
                text_ += c;
            else
                text_.append("\\u00").append({"012345"[code / 16], "0123456789abcdef"[code % 16]});
        }
        return add("\"");
    }
    /// The path is a list of places, or points to one.
    template <class Path> Lines& path(const Path& places, bool isFlat = false) {
        if constexpr (isList<Path>) {
            add("[");
            for (const auto& place : places) point(pointOf(place), isFlat).add(",");
            if (text_.back() == ',') text_.pop_back();
            return add("]");
        } else {
            return places ? path(*places, isFlat) : add("null");
        }
    }
    std::size_t bytes() const { return text_.size() + numbers_.size() * sizeof(double); }
    void clear() {
        text_.clear();
        numbers_.clear();
    }

    std::string format() const {
        std::string json;
        const double* next = numbers_.data();
        for (const char c : text_) {
            if (c == kNumber) {
                append(json, *next++);
            } else if (c == kPoint) {
                append(json += '[', next[0]);
                append(json += ',', next[1]);
                if (next[2] != 0) append(json += ',', next[2]);
                json += ']';
                next += 3;
            } else {
                json += c;
            }
        }
        return json;
    }

private:
    static constexpr char kNumber = 1, kPoint = 2;

    static void append(std::string& json, double value) {
        char digits[32] = {};
        if (!std::isfinite(value)) {
            json += std::isnan(value) ? "\"NaN\"" : value > 0 ? "\"Infinity\"" : "\"-Infinity\"";
        } else if (std::abs(value) < 1e15 && value == std::floor(value)) {
            json += std::to_string(static_cast<long long>(value));
        } else if (std::snprintf(digits, sizeof digits, "%.9g", value) > 0) {
            // The game's locale may have a decimal comma.
            std::replace(std::begin(digits), std::end(digits), ',', '.');
            json += digits;
        }
    }

    std::string text_;
    std::vector<double> numbers_;
};

/// Chooses which of the positions that a game reports in each frame are worth writing: that of a
/// new agent, of one that has moved a step, and one in 60 frames, which shows that it still exists.
class PositionFilter {
public:
    struct Report {
        std::int64_t frame = 0;
        PathPoint at;
    };

    bool hasReportIn(const std::string& agent, std::int64_t frame) const {
        const auto found = agents_.find(agent);
        return found != agents_.end() && found->second.latest.frame == frame;
    }
    /// Calls `write` with up to two reports.
    template <class Write>
    void add(const std::string& agent, Report now, double step, const Write& write) {
        const auto isWithin = [&](PathPoint other, double reach) {
            const double x = now.at.x - other.x, y = now.at.y - other.y, z = now.at.z - other.z;
            return x * x + y * y + z * z < reach * reach;
        };
        const auto found = agents_.find(agent);
        if (found == agents_.end() || now.frame < found->second.latest.frame) {
            forgetGoneAgents(now.frame);
            agents_[agent] = {now, now, now, false};
            return write(now);
        }
        Agent& known = found->second;
        if (isWithin(std::exchange(known.latest, now).at, step / 10)) known.stood = now;
        if (isWithin(known.written.at, step) && now.frame - known.written.frame < kSilentFrames)
            return;
        // The end of a pause goes first, so that the agent does not seem to creep away.
        if (known.stood.frame > known.written.frame && known.stood.frame < now.frame)
            write(known.stood);
        known.written = now;
        write(now);
    }
    /// Returns whether that is news, since a game may say it in every frame.
    bool setIdle(const std::string& agent, bool isIdle) {
        const auto found = agents_.find(agent);
        return found == agents_.end() || std::exchange(found->second.isIdle, isIdle) != isIdle;
    }
    std::size_t agentCount() const { return agents_.size(); }

private:
    struct Agent {
        Report written, latest, stood;
        bool isIdle = false;
    };
    static constexpr std::int64_t kSilentFrames = 60;

    /// Looks only when the table has doubled, so that a new agent costs constant time on average.
    void forgetGoneAgents(std::int64_t frame) {
        if (agents_.size() < nextSweep_) return;
        for (auto entry = agents_.begin(); entry != agents_.end();) {
            const bool isGone = std::abs(frame - entry->second.latest.frame) > kSilentFrames;
            entry = isGone ? agents_.erase(entry) : std::next(entry);
        }
        nextSweep_ = 2 * agents_.size() + 64;
    }

    std::unordered_map<std::string, Agent> agents_;
    std::size_t nextSweep_ = 0;
};

} // namespace path_recording

/// A navmesh or waypoints. An edge names its nodes by their positions in the list.
struct PathGraph {
    struct Node {
        PathPoint at;
        std::vector<PathPoint> polygon;
    };
    /// It goes one way. With a negative cost, it costs its length.
    struct Edge {
        std::size_t from = 0, to = 0;
        double cost = -1;
    };

    std::vector<Node> nodes;
    std::vector<Edge> edges;
    char upAxis = 'y';
};

/// Any thread may call it. A thread of its own writes the file, and no call waits for that.
class PathRecorder {
public:
    /// A search that has begun. One that never ends, as when it throws, is reported as that.
    struct Search {
        std::uint32_t id = 0;
        std::chrono::steady_clock::time_point began;
    };

    /// A game's find-path function that records its calls. The recorder must outlive it.
    template <class Find> struct Wrapped {
        template <class... Arguments> decltype(auto) operator()(Arguments&&... arguments) const {
            return recorder->call(PathAgent(), find, std::forward<Arguments>(arguments)...);
        }
        auto forAgent(PathAgent agent) const {
            return [this, asker = std::move(agent)](auto&&... arguments) -> decltype(auto) {
                return recorder->call(asker, find, std::forward<decltype(arguments)>(arguments)...);
            };
        }

        PathRecorder* recorder;
        mutable Find find;
    };

    /// Without `writesLater`, as where there are no threads, every call writes before it returns.
    explicit PathRecorder(const std::string& file, bool writesLater = true)
        : file_(file, std::ios::binary) {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
        writesLater = false;
#endif
        if (writesLater) writer_ = std::thread([this] { writeUntilClosed(); });
    }
    PathRecorder(const PathRecorder&) = delete;
    PathRecorder& operator=(const PathRecorder&) = delete;
    ~PathRecorder() {
        change([&] { isClosing_ = true; });
        closing_.notify_one();
        if (writer_.joinable()) writer_.join();
        flush();
    }

    /// `costAt(x, y)` gives 0 for a wall. With a cell size, places are points in the game's units.
    /// It may be called again at any time, and then writes only the cells that have changed.
    template <class CostAt>
    void setMap(int width, int height, CostAt costAt, double cellSize = 1, PathPoint origin = {}) {
        Map map{width, cellSize, origin, {}};
        for (int y = 0; y < height; ++y)
            for (int x = 0; x < width; ++x) map.costs.push_back(static_cast<double>(costAt(x, y)));
        change([&] {
            if (map.layout() != map_.layout()) return addMap(std::move(map));
            for (std::size_t i = 0; i < map.costs.size(); ++i) addEdit(i, map.costs[i]);
        });
    }
    /// Changes one cell. One outside the map is ignored.
    void edit(int x, int y, double cost) {
        change([&] {
            if (x >= 0 && y >= 0 && x < map_.width)
                addEdit(static_cast<std::size_t>(y) * static_cast<std::size_t>(map_.width) +
                            static_cast<std::size_t>(x),
                        cost);
        });
    }
    /// Takes the place of the map. A position is written once the agent has moved `step`.
    void setGraph(const PathGraph& graph, double step = 0.2) {
        change([&] {
            map_ = {};
            step_ = step;
            addHeader()
                .add(R"(,"cell_size":1,"world_origin":[0,0],"graph":{"up":)")
                .quoted({&graph.upAxis, 1})
                .add(",\"nodes\":[");
            for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
                queue_.add(i == 0 ? "{\"id\":" : ",{\"id\":")
                    .add(std::to_string(i))
                    .add(",\"at\":")
                    .point(graph.nodes[i].at);
                if (!graph.nodes[i].polygon.empty())
                    queue_.add(",\"polygon\":").path(graph.nodes[i].polygon);
                queue_.add("}");
            }
            queue_.add("],\"edges\":[");
            for (const PathGraph::Edge& edge : graph.edges) {
                queue_.add(&edge == graph.edges.data() ? "[" : ",[")
                    .add(std::to_string(edge.from))
                    .add(",")
                    .add(std::to_string(edge.to));
                if (edge.cost >= 0) queue_.add(",").number(edge.cost);
                queue_.add("]");
            }
            queue_.add("]}}\n");
        });
    }
    /// States a rule as a trace's header does, with its value as JSON: `declare("moves", "4")`.
    /// The audit works out those that are left out.
    void declare(const std::string& key, const std::string& json) {
        change([&] { rules_[key] = json; });
    }
    /// For a game that searches in cells and moves in other units. Positions are divided by it.
    void setTileSize(double size) {
        change([&] { tileSize_ = size; });
    }
    /// If this is never called, an agent's second position begins the next frame.
    void setFrame(std::int64_t frame) {
        change([&] {
            frame_ = frame;
            hasFrames_ = true;
            countsFrames_ = false;
        });
    }

    /// `find(start, goal, ...)` returns a list of places, or a pointer to one or an optional one.
    /// Or it returns a bool, and fills its last argument.
    template <class Find> Wrapped<Find> wrap(Find find) { return {this, std::move(find)}; }

    /// For a search that `wrap` does not fit, such as one that ends in a later frame.
    template <class Start, class Goal>
    Search begin(const Start& start, const Goal& goal, const PathAgent& agent = {}) {
        const PathPoint from = path_recording::pointOf(start), to = path_recording::pointOf(goal);
        std::uint32_t id = 0;
        change([&] {
            if (isFull()) {
                // The agent is on a path that the trace lacks.
                ++droppedSearches_;
                return addIdle(agent);
            }
            id = lastId_ = lastId_ % 1000000000 + 1;
            addHeader()
                .add(",\"start\":")
                .point(from, isFlat())
                .add(",\"goal\":")
                .point(to, isFlat());
            if (!agent.name.empty()) queue_.add(",\"agent\":").quoted(agent.name);
            for (const auto& [key, json] : rules_) queue_.add(",\"").add(key).add("\":").add(json);
            queue_.add(",\"search\":").number(id).add("}\n");
            positions_.setIdle(agent.name, false);
        });
        return {id, std::chrono::steady_clock::now()};
    }
    static double secondsOf(const Search& search) {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - search.began)
            .count();
    }
    /// A status such as "partial" says that the search gave up. The time runs until now, unless it
    /// is given.
    template <class Path>
    void end(const Search& search, const Path& path, std::string_view status = {},
             double seconds = -1) {
        if (search.id == 0) return;
        if (seconds < 0) seconds = secondsOf(search);
        change([&] {
            queue_.add("{\"path\":").path(path, isFlat()).add(",\"seconds\":").number(seconds);
            if (!status.empty()) queue_.add(",\"status\":").quoted(status);
            queue_.add(",\"search\":").number(search.id).add("}\n");
        });
    }

    /// Call it once a frame. It writes only if the agent has moved a fifth of a cell, and once in
    /// 60 frames.
    template <class Place> void position(const PathAgent& agent, const Place& place) {
        const PathPoint at = path_recording::pointOf(place);
        change([&] {
            addPosition(agent.name, {at.x / tileSize_, at.y / tileSize_, isFlat() ? 0 : at.z});
        });
    }
    /// The agent has stopped following its path on purpose, until its next search.
    void idle(const PathAgent& agent) {
        change([&] { addIdle(agent); });
    }

    /// Waits for the file. Returns false if it could not be opened or written.
    bool flush() {
        const std::lock_guard<std::mutex> turn(fileMutex_);
        {
            const std::lock_guard<std::mutex> lock(mutex_);
            std::swap(queue_, batch_);
        }
        file_ << batch_.format();
        batch_.clear();
        return file_.flush().good();
    }

private:
    struct Map {
        int width = 0;
        double cellSize = 0;
        PathPoint origin;
        std::vector<double> costs;

        std::tuple<int, std::size_t, double, double, double> layout() const {
            return {width, costs.size(), cellSize, origin.x, origin.y};
        }
    };

    template <class Find, class Start, class Goal, class... More>
    decltype(auto) call(const PathAgent& agent, Find& find, Start&& start, Goal&& goal,
                        More&&... more) {
        const Search search = begin(start, goal, agent);
        decltype(auto) result =
            find(std::forward<Start>(start), std::forward<Goal>(goal), std::forward<More>(more)...);
        if constexpr (std::is_same_v<decltype(result), bool>) {
            static_assert(sizeof...(More) > 0,
                          "Return a path, or fill the last argument with it and return a bool.");
            // NOLINTNEXTLINE(bugprone-use-after-move): what is filled in has not been moved
            end(search, result ? &std::get<sizeof...(More) - 1>(std::tie(more...)) : nullptr);
        } else {
            end(search, result);
        }
        return result;
    }

    /// Does the work under the lock, which every function below needs.
    template <class Work> void change(const Work& work) {
        std::unique_lock<std::mutex> lock(mutex_);
        work();
        const bool writesNow = !writer_.joinable() && queue_.bytes() > 0;
        lock.unlock();
        if (writesNow) flush();
    }

    /// On a map, z is left out.
    bool isFlat() const { return !map_.costs.empty(); }
    /// The game never waits for a slow disk. Searches and positions are left out instead.
    bool isFull() const { return queue_.bytes() > std::size_t{64} << 20U; }

    path_recording::Lines& addHeader() {
        queue_.add(std::exchange(hasHeader_, true) ? R"({"pathscope_trace":3)"
                                                   : R"({"pathscope_trace":3,"new_run":true)");
        if (droppedSearches_ > 0)
            queue_.add(",\"dropped_searches\":").number(std::exchange(droppedSearches_, 0));
        return hasFrames_ ? queue_.add(",\"frame\":").number(static_cast<double>(frame_)) : queue_;
    }
    path_recording::Lines& addLine(std::int64_t frame) {
        return queue_.add("{\"frame\":").number(static_cast<double>(frame));
    }

    void addMap(Map map) {
        map_ = std::move(map);
        step_ = map_.cellSize / 5;
        addHeader().add(",\"cell_size\":").number(map_.cellSize);
        queue_.add(",\"world_origin\":").point({map_.origin.x, map_.origin.y}).add(",\"map\":[[");
        for (std::size_t i = 0; i < map_.costs.size(); ++i) {
            if (i > 0) queue_.add(i % static_cast<std::size_t>(map_.width) == 0 ? "],[" : ",");
            queue_.number(map_.costs[i]);
        }
        queue_.add("]]}\n");
    }
    void addEdit(std::size_t cell, double cost) {
        if (cell >= map_.costs.size() || std::exchange(map_.costs[cell], cost) == cost) return;
        const auto width = static_cast<std::size_t>(map_.width);
        const std::string place = std::to_string(cell % width) + ',' + std::to_string(cell / width);
        addLine(frame_).add(",\"edits\":[[").add(place).add(",").number(cost).add("]]}\n");
    }
    void addIdle(const PathAgent& agent) {
        if (!agent.name.empty() && positions_.setIdle(agent.name, true))
            addLine(frame_).add(",\"agent\":").quoted(agent.name).add(",\"idle\":true}\n");
    }
    void addPosition(const std::string& name, PathPoint at) {
        if (isFull() || !std::isfinite(at.x + at.y + at.z)) return;
        hasFrames_ = true;
        if (countsFrames_ && positions_.hasReportIn(name, frame_)) ++frame_;
        positions_.add(name, {frame_, at}, step_, [&](const auto& report) {
            addLine(report.frame).add(",\"agent\":").quoted(name);
            queue_.add(",\"at\":").point(report.at).add("}\n");
        });
    }

    /// It looks by itself, since waking a thread costs as much as a short search.
    void writeUntilClosed() {
        std::unique_lock<std::mutex> lock(mutex_);
        while (!closing_.wait_for(lock, std::chrono::milliseconds(10),
                                  [this] { return isClosing_; })) {
            lock.unlock();
            flush();
            lock.lock();
        }
    }

    std::mutex mutex_;
    path_recording::Lines queue_;
    Map map_;
    std::map<std::string, std::string> rules_;
    path_recording::PositionFilter positions_;
    double step_ = 0.2, tileSize_ = 1;
    std::int64_t frame_ = 0;
    std::uint32_t lastId_ = 0, droppedSearches_ = 0;
    bool hasHeader_ = false, hasFrames_ = false, countsFrames_ = true, isClosing_ = false;
    std::condition_variable closing_;

    // Only the thread that holds this mutex uses the next two.
    std::mutex fileMutex_;
    path_recording::Lines batch_;
    std::ofstream file_;
    std::thread writer_;
};

/// map[y][x] is 0 for a wall, and otherwise the cell's cost.
using CheckMap = std::vector<std::vector<int>>;

/// Answers `pathscope check` until it has no more questions. `find(map, start, goal)` returns a
/// path, as for `wrap`.
template <class Find> void answerCheck(Find find, std::FILE* in = stdin, std::FILE* out = stdout) {
    for (std::string line; std::feof(in) == 0 && std::ferror(in) == 0; line.clear()) {
        for (int c = std::getc(in); c != '\n' && c != EOF; c = std::getc(in))
            line += static_cast<char>(c);
        const auto listOf = [&](const char* key) {
            const std::size_t list = line.find('[', line.find(key));
            if (list == std::string::npos) return std::string();
            return line.substr(list + 1, line.find(']', list) - list - 1);
        };
        const auto cellOf = [](const std::string& list) {
            return PathCell{std::stoi(list), std::stoi(list.substr(list.find(',') + 1))};
        };
        CheckMap map;
        bool isInRow = false;
        for (const char c : listOf("\"map\"")) {
            if (c == '"' && !std::exchange(isInRow, !isInRow)) map.emplace_back();
            if (c != '"' && isInRow) map.back().push_back(c == '#' ? 0 : c == '.' ? 1 : c - '0');
        }
        if (map.empty()) continue;
        const auto& path = find(map, cellOf(listOf("\"start\"")), cellOf(listOf("\"goal\"")));
        // The game may have left a line of its own unfinished.
        path_recording::Lines answer;
        answer.add("\n{\"path\":").path(path).add("}\n");
        if (std::fputs(answer.format().c_str(), out) < 0 || std::fflush(out) != 0) return;
    }
}

} // namespace pathscope
