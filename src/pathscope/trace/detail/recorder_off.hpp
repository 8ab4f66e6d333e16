#pragma once

// The end of recorder.hpp under PATHSCOPE_RECORDER_OFF: the same calls, all empty.

namespace pathscope {

inline namespace off {

struct SearchRecording {
    void open(Cell /*cell*/, std::optional<Cell> /*parent*/, double /*g*/, double /*h*/,
              std::optional<double> /*f*/ = {}, std::optional<Direction> /*heading*/ = {}) {}
    void expand(Cell /*cell*/, std::optional<Direction> /*heading*/ = {}) {}
    void open(SearchPlace /*place*/, std::optional<SearchPlace> /*parent*/, double /*g*/,
              double /*h*/, std::optional<double> /*f*/ = {}) {}
    void expand(SearchPlace /*place*/) {}
    void addExpansions(std::uint64_t /*count*/) {}
    void setState(NodeName /*state*/) {}
    void setPoint(GraphPoint /*point*/) {}
    template <detail::ListOfPlaces Ids>
    void path(const Ids& /*ids*/, std::string_view /*status*/ = {}) {}
    void path(std::span<const Cell> /*cells*/, std::string_view /*status*/ = {}) {}
};

template <class Find> struct UnrecordedFunction {
    template <class... Arguments> decltype(auto) operator()(Arguments&&... arguments) const {
        return find(std::forward<Arguments>(arguments)...);
    }
    Find& forAgent(NodeName /*agent*/) const { return find; }

    mutable Find find;
};

struct Recorder {
    explicit Recorder(std::size_t /*searchesToKeep*/ = 0) {}
    explicit Recorder(const RecorderSettings& /*settings*/) {}
    void setMap(const Grid& /*grid*/) {}
    void setMap(const Grid& /*grid*/, const SearchOptions& /*rules*/) {}
    void setMapWithoutRules(const Grid& /*grid*/, Origin /*origin*/ = Origin::TopLeft,
                            Cell /*offset*/ = {}) {}
    void setEdges(const std::vector<Edge>& /*edges*/) {}
    void setCell(Cell /*cell*/, Terrain /*terrain*/) {}
    void setCellSize(double /*width*/, double /*height*/, GraphPoint /*worldOrigin*/ = {}) {}
    void setFrame(std::int64_t /*frame*/) {}
    template <class Find> UnrecordedFunction<Find> wrap(Find find) { return {std::move(find)}; }
    template <class Place> void position(NodeName /*agent*/, const Place& /*place*/) {}
    void idle(NodeName /*agent*/) {}
    SearchRecording begin(const SearchQuery& /*query*/) { return {}; }
    SearchRecording begin(SearchPlace /*start*/, SearchPlace /*goal*/,
                          std::string_view /*name*/ = {}, std::string_view /*agent*/ = {}) {
        return {};
    }
    SearchRecording begin(Cell /*start*/, Cell /*goal*/, std::string_view /*name*/ = {},
                          std::string_view /*agent*/ = {}) {
        return {};
    }
    bool save(const char* /*path*/) const { return false; }
    bool streamTo(const char* /*path*/) { return false; }
    bool flush() { return false; }
    void flushRunningSearches() {}
    std::shared_ptr<detail::RecorderLog> log() const { return {}; }
};

} // namespace off

} // namespace pathscope
