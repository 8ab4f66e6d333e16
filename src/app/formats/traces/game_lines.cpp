#include "app/formats/traces/game_lines.hpp"

#include "app/formats/traces/trace_level.hpp"
#include "app/formats/traces/trace_line.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/navmesh/flat_point.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::app {
namespace {

/// From the game's units to what an AgentPosition holds.
GraphPoint inMapUnits(GraphPoint point, bool isFlat, const TraceWorld& world) {
    if (!world.grid) return point;
    if (const Graph* graph = world.grid->graph())
        return isFlat ? MeshPoint{{point.x, point.y}}.inSpace(graph->up()) : point;
    const CellSize size = world.cellSize.value_or(CellSize{});
    return {(point.x - size.origin.x) / size.width, (point.y - size.origin.y) / size.height};
}

bool isOnEarth(GraphPoint point) {
    return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) <=
           kMaxGraphCoordinate;
}

} // namespace

void GameLines::add(decltype(GameEvent::what) what, Place place) {
    events_.push_back({std::move(what), *frame_, place.run, place.searchesBefore});
}

void GameLines::addPosition(std::string agent, GraphPoint at, bool isFlat, const TraceWorld& world,
                            Place place) {
    if (!hasHeader_) early_.emplace_back(events_.size(), isFlat);
    add(AgentPosition{std::move(agent), hasHeader_ ? inMapUnits(at, isFlat, world) : at}, place);
}

bool GameLines::readUsual(std::string_view object, const TraceWorld& world, Place place) {
    PositionLine line;
    if (!readUsualPosition(object, line) || !isOnEarth(line.at)) return false;
    if (!line.isFlat && world.grid && world.grid->graph() == nullptr) return false;
    frame_ = line.frame;
    addPosition(std::string(line.agent), line.at, line.isFlat, world, place);
    return true;
}

Result<void> GameLines::read(const ParsedJson& json, TraceWorld& world, Place place) {
    const ParsedJson& at = memberOf(json, "at");
    const bool isPosition = json.contains("agent") && at.is_structured();
    const bool isIdle = json.contains("agent") && memberOf(json, "idle") == true;
    const bool isEdit = memberOf(json, "edits").is_array();
    if (!isPosition && !isIdle && !isEdit) return {};
    const std::optional<std::int64_t> frame = integerOf(memberOf(json, "frame"));
    if (frame) frame_ = frame;

    if (isEdit) {
        if (!hasHeader_ && world.level) numbering_.offset = world.level->scene.offset;
        const Result<void> applied = readTraceEdits(json["edits"], numbering_, world);
        noteNewWorld(world, place);
        if (!applied) return applied;
    }
    if (!isPosition && !isIdle) return {};
    if (!frame)
        return Error{json.contains("frame") ? R"("frame" is not a whole number)"
                                            : R"("frame" is missing)"};
    const std::string agent = textIn(json, "agent").substr(0, kLongestName);
    if (agent.empty()) return Error{R"("agent" is not a name or a number)"};
    if (isPosition) {
        const std::optional<GraphPoint> point = asLoggedPoint(at);
        const bool needsTwo = world.grid && world.grid->graph() == nullptr;
        if (!point || !isOnEarth(*point) || (needsTwo && at.size() != 2))
            return Error{needsTwo ? R"("at" is not [x, y])"
                                  : R"("at" is not two or three numbers)"};
        addPosition(agent, *point, at.size() == 2, world, place);
    }
    if (isIdle) add(AgentIdle{agent}, place);
    return {};
}

void GameLines::noteHeader(const RecordedSearch& header, const TraceWorld& world, Place place) {
    numbering_.origin = header.options.origin;
    numbering_.offset = header.options.offset;
    const bool isFirst = !std::exchange(hasHeader_, true);
    for (const auto& [event, isFlat] : std::exchange(early_, {})) {
        GraphPoint& at = std::get<AgentPosition>(events_[event].what).at;
        at = inMapUnits(at, isFlat, world);
    }
    // The positions before the first search has ended need its map too.
    if (isFirst && world.grid && (header.frame || frame_)) {
        const std::int64_t frame =
            events_.empty() ? header.frame.value_or(frame_.value_or(0)) : events_.front().frame;
        const bool hasEarlierMap = std::ranges::any_of(events_, [](const GameEvent& event) {
            return std::holds_alternative<MapChange>(event.what);
        });
        if (!hasEarlierMap)
            events_.insert(events_.begin(), {MapChange{world.grid, world.edits}, frame, place.run});
    }
    if (header.frame) frame_ = header.frame;
}

void GameLines::noteNewWorld(const TraceWorld& world, Place place) {
    if (frame_ && world.grid) add(MapChange{world.grid, world.edits}, place);
}

void GameLines::noteLostSearches(Place place) {
    if (frame_) add(SearchesLost{}, place);
}

} // namespace pathscope::app
