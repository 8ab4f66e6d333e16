#pragma once

#include "app/formats/traces/trace_world.hpp"
#include "pathscope/trace/detail/game_event.hpp"
#include <utility>

namespace pathscope::app {

/// Reads the lines of a trace that stand between its searches: positions, stops and edits.
class GameLines {
public:
    /// Where in the trace a line stands.
    struct Place {
        std::uint32_t run = 0;
        std::size_t searchesBefore = 0;
    };

    /// Reads a position as recorders write one. Returns false for any other line.
    bool readUsual(std::string_view object, const TraceWorld& world, Place place);
    /// The object's keys are in lower case. One that is none of these lines is passed over.
    Result<void> read(const ParsedJson& json, TraceWorld& world, Place place);

    /// Call this for every header. It tells the units of the positions, also of those before the
    /// first.
    void noteHeader(const RecordedSearch& header, const TraceWorld& world, Place place);
    void noteNewWorld(const TraceWorld& world, Place place);
    void noteLostSearches(Place place);

    std::vector<GameEvent> take() {
        return hasHeader_ ? std::exchange(events_, {}) : std::vector<GameEvent>();
    }

private:
    /// `isFlat` says that the point had only two numbers.
    void addPosition(std::string agent, GraphPoint at, bool isFlat, const TraceWorld& world,
                     Place place);
    void add(decltype(GameEvent::what) what, Place place);

    std::vector<GameEvent> events_;
    /// The positions before the first header, which are not in cells yet: which events they are,
    /// and whether each is flat.
    std::vector<std::pair<std::size_t, bool>> early_;
    bool hasHeader_ = false;
    /// The latest header's, for how it numbers the cells.
    SearchOptions numbering_;
    std::optional<std::int64_t> frame_;
};

} // namespace pathscope::app
