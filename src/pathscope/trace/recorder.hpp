#pragma once

// Lets a game's own search report to pathscope. With PATHSCOPE_RECORDER_OFF defined, every call
// here is empty and needs no library.

#include "pathscope/grid/grid.hpp"
#include "pathscope/search/options.hpp"

#include "pathscope/grid/node_name.hpp"
#include <iterator>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace pathscope {

namespace detail {
struct RecorderLog;
struct RecordingInProgress;

template <class Ids>
concept ListOfNodeNames = requires(const Ids& ids) { NodeName(*std::begin(ids)); };
} // namespace detail

#ifndef PATHSCOPE_RECORDER_OFF

/// One search, written by one thread. Cells are numbered as the recorder's rules say.
class SearchRecording {
public:
    SearchRecording(SearchRecording&& other) noexcept;
    SearchRecording& operator=(SearchRecording&&) = delete;
    /// A search that has no result is kept as one that was cut off.
    ~SearchRecording();

    /// Whenever a cell gets a G, first or improved. The start has no parent. H includes any weight,
    /// and `f` is needed only where it is not G + H.
    void open(Cell cell, std::optional<Cell> parent, double g, double h,
              std::optional<double> f = {}, std::optional<Direction> heading = {});
    /// Before the calls of open() that it causes. A heading is a direction on the screen, and is
    /// only for a search that keeps a G for each.
    void expand(Cell cell, std::optional<Direction> heading = {});
    /// Ends the search. The path runs from the start to the goal, and is empty on failure; a
    /// `status` such as "budget-spent" says that a path may exist all the same.
    void path(std::span<const Cell> cells, std::string_view status = {});

    /// On a graph, ids take the place of cells.
    void open(NodeName node, std::optional<NodeName> parent, double g, double h,
              std::optional<double> f = {});
    void expand(NodeName node);
    template <detail::ListOfNodeNames Ids> void path(const Ids& ids, std::string_view status = {}) {
        std::vector<Cell> cells;
        // NOLINTNEXTLINE(performance-inefficient-vector-operation): the list may not know its size
        for (const auto& id : ids) cells.push_back(cellOf(id));
        path(std::span<const Cell>(cells), status);
    }

private:
    friend class Recorder;
    explicit SearchRecording(std::unique_ptr<detail::RecordingInProgress> data);
    Cell cellOf(NodeName node) const;
    void submit();

    std::unique_ptr<detail::RecordingInProgress> data_;
};

/// Keeps the last searches of a game. Any thread may call it.
class Recorder {
public:
    explicit Recorder(std::size_t searchesToKeep = 32);

    /// For the searches that begin from now on. Of the options, the movement rules, edges, origin,
    /// offset, algorithm, agent size, weight and stop rule count. The grid is copied, and may be a
    /// graph's.
    void setMap(const Grid& grid, const SearchOptions& rules = {});
    /// Leaves the audit to work the rules out from what each search does.
    void setMapWithoutRules(const Grid& grid, Origin origin = Origin::TopLeft, Cell offset = {});
    /// Replaces the edges of the rules, and keeps the map.
    void setEdges(const std::vector<Edge>& edges);
    [[nodiscard]] SearchRecording begin(Cell start, Cell goal, std::string_view name = {});
    [[nodiscard]] SearchRecording begin(NodeName start, NodeName goal, std::string_view name = {});

    /// Writes the searches that are kept as a trace file. Returns whether that worked.
    bool save(const char* path) const;
    /// Starts a trace file that gets every search as it ends, for `pathscope --follow`.
    bool streamTo(const char* path);

    /// For the library's own use.
    const std::shared_ptr<detail::RecorderLog>& log() const { return log_; }

private:
    std::shared_ptr<detail::RecorderLog> log_;
};

#else

inline namespace off {

struct SearchRecording {
    void open(Cell /*cell*/, std::optional<Cell> /*parent*/, double /*g*/, double /*h*/,
              std::optional<double> /*f*/ = {}, std::optional<Direction> /*heading*/ = {}) {}
    void expand(Cell /*cell*/, std::optional<Direction> /*heading*/ = {}) {}
    void open(NodeName /*node*/, std::optional<NodeName> /*parent*/, double /*g*/, double /*h*/,
              std::optional<double> /*f*/ = {}) {}
    void expand(NodeName /*node*/) {}
    template <detail::ListOfNodeNames Ids>
    void path(const Ids& /*ids*/, std::string_view /*status*/ = {}) {}
    void path(std::span<const Cell> /*cells*/, std::string_view /*status*/ = {}) {}
};

struct Recorder {
    explicit Recorder(std::size_t /*searchesToKeep*/ = 0) {}
    void setMap(const Grid& /*grid*/) {}
    void setMap(const Grid& /*grid*/, const SearchOptions& /*rules*/) {}
    void setMapWithoutRules(const Grid& /*grid*/, Origin /*origin*/ = Origin::TopLeft,
                            Cell /*offset*/ = {}) {}
    void setEdges(const std::vector<Edge>& /*edges*/) {}
    SearchRecording begin(NodeName /*start*/, NodeName /*goal*/, std::string_view /*name*/ = {}) {
        return {};
    }
    SearchRecording begin(Cell /*start*/, Cell /*goal*/, std::string_view /*name*/ = {}) {
        return {};
    }
    bool save(const char* /*path*/) const { return false; }
    bool streamTo(const char* /*path*/) { return false; }
    std::shared_ptr<detail::RecorderLog> log() const { return {}; }
};

} // namespace off

#endif

} // namespace pathscope
