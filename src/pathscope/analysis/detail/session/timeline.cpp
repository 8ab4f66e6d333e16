#include "pathscope/analysis/detail/session/timeline.hpp"

#include "pathscope/analysis/detail/agents/route_line.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::detail {
namespace {

/// The length that stands for a cell: on a waypoint graph its usual edge. A navmesh's faces say
/// nothing of its units, which may be meters or pixels, so there it is a fiftieth of the mesh's
/// size, and at least 1.
double cellWidthOf(const Grid& grid) {
    const Graph* graph = grid.graph();
    if (graph == nullptr) return 1;
    const GraphData& data = graph->data();
    if (!data.nodes.front().polygon.empty() || data.edges.empty()) {
        const GraphPoint size = data.high - data.low;
        return std::max(1.0, std::max({size.x, size.y, size.z}) / 50);
    }
    std::vector<double> lengths;
    for (std::size_t edge = 0; edge < data.edges.size(); edge += data.edges.size() / 100 + 1)
        lengths.push_back(
            lengthOf(data.points[data.edges[edge].to] - data.points[data.edges[edge].from]));
    std::ranges::sort(lengths);
    return lengths[lengths.size() / 2] > 0 ? lengths[lengths.size() / 2] : 1;
}

/// The game's path as a line from the start, whichever end it lists first.
std::vector<FlatPoint> lineOf(const RecordedSearch& search) {
    const Graph* graph = search.grid->graph();
    std::vector<FlatPoint> line;
    if (search.path.empty() || search.hasMadeUpPositions) return line;
    for (const GraphPoint corner : search.corners)
        line.push_back(MeshPoint::of(corner, graph->up()).flat);
    if (!line.empty()) return line;
    const auto pointOf = [&](Cell place) {
        return graph != nullptr ? MeshPoint::of(graph->nodeAt(place).at, graph->up()).flat
                                : middleOf(place);
    };
    for (const Cell place : search.path) line.push_back(pointOf(place));
    const FlatPoint start = pointOf(search.start);
    const FlatPoint goal = pointOf(search.goal);
    if ((line.back() - start).length() + (line.front() - goal).length() <
        (line.front() - start).length() + (line.back() - goal).length())
        std::ranges::reverse(line);
    if (line.front() != start) line.insert(line.begin(), start);
    return line;
}

bool stepsByOneUnit(const RecordedSearch& search) {
    const auto isFarther = [&](GraphPoint a, GraphPoint b) {
        return std::max(std::abs(a.x - b.x) * search.cellSize->width,
                        std::abs(a.y - b.y) * search.cellSize->height) > 1.001;
    };
    const std::vector<GraphPoint>& points = search.pointsInCells;
    return search.cellSize && points.size() > 2 &&
           std::ranges::adjacent_find(points, isFarther) == points.end();
}

void widenWalkedArea(SessionProfile& session, std::uint32_t level, FlatPoint at) {
    if (level >= session.walkedAreas.size()) session.walkedAreas.resize(std::size_t{level} + 1);
    const auto [low, high] = session.walkedAreas[level].value_or(WalkedArea{at, at});
    session.walkedAreas[level] = WalkedArea{{std::min(low.x, at.x), std::min(low.y, at.y)},
                                            {std::max(high.x, at.x), std::max(high.y, at.y)}};
}

Agent& agentOf(SessionProfile& session, std::uint32_t text) {
    std::optional<std::uint32_t>& index = session.agentOfText[text];
    if (!index) {
        index = static_cast<std::uint32_t>(session.agents.size());
        session.agents.push_back({text});
    }
    return session.agents[*index];
}

} // namespace

std::uint32_t Timeline::numberOfText(SessionProfile& session, const std::string& text) {
    if (text.empty()) return 0;
    const auto [place, isNew] =
        textNumbers_.try_emplace(text, static_cast<std::uint32_t>(session.texts.size()));
    if (!isNew) return place->second;
    session.texts.push_back(text);
    session.agentOfText.emplace_back();
    return place->second;
}

std::int64_t Timeline::placeFrame(SessionProfile& session, std::optional<std::int64_t> own,
                                  std::uint32_t run) {
    if (!own) {
        if (!session.hasFrames) session.lastFrame = latestFrame_ = std::ssize(session.rows);
        return latestFrame_;
    }
    // The limit leaves room to shift frames without an overflow.
    constexpr std::int64_t kLastFrame = std::int64_t{1} << 60U;
    const std::int64_t frame = std::clamp(*own, -kLastFrame, kLastFrame);
    const bool isNewRun = std::exchange(run_, run) != run;
    if (!std::exchange(session.hasFrames, true)) {
        const std::int64_t before = frame > 0 ? frame - 1 : frame;
        for (SearchRow& earlier : session.rows) earlier.frame = before;
        for (MapPeriod& period : session.mapPeriods) period.frame = before;
        std::ranges::fill(session.levelFrames, before);
        session.firstFrame = session.lastFrame = session.rows.empty() ? frame : before;
    } else if (isNewRun) {
        frameShift_ = session.lastFrame + 1 - frame;
        needsNewLevel_ = true;
    }
    latestFrame_ = std::clamp(frame + frameShift_, -kLastFrame, kLastFrame);
    session.firstFrame = std::min(session.firstFrame, latestFrame_);
    session.lastFrame = std::max(session.lastFrame, latestFrame_);
    return latestFrame_;
}

void Timeline::noteMap(SessionProfile& session, std::int64_t frame, MapVersion map,
                       const MapMoment& edits) {
    const bool isReplaced =
        std::exchange(replacements_, session.maps.replacements()) != session.maps.replacements();
    const bool isNewLevel = std::exchange(needsNewLevel_, false) || isReplaced;
    // A search that ends late still has the map of the frame in which it began.
    if (!isNewLevel && edits.journal == latestEdits_.journal && edits.edits < latestEdits_.edits)
        return;
    latestEdits_ = edits;
    MapPeriod period = session.mapPeriods.empty() ? MapPeriod{} : session.mapPeriods.back();
    if (isNewLevel) {
        period.level = static_cast<std::uint32_t>(session.levelFrames.size());
        period.cell = cellWidthOf(session.maps.baseOf(map));
        session.levelFrames.push_back(frame);

    } else if (session.maps.fingerprintOf(map) == session.maps.fingerprintOf(period.map)) {
        return;
    }
    period.frame = frame;
    period.map = map;
    session.mapPeriods.push_back(period);
}

void Timeline::addSearch(SessionProfile& session, const RecordedSearch& search, SearchRow& row) {
    row.frame = placeFrame(session, search.frame, search.run);
    row.agent = numberOfText(session, search.agent);
    row.name = numberOfText(session, search.name);
    noteMap(session, row.frame, row.map, search.pendingEdits);
    row.level = session.mapPeriods.back().level;
    for (; firstWithoutRules_ < session.mapPeriods.size(); ++firstWithoutRules_)
        session.mapPeriods[firstWithoutRules_].rules = row.rules;

    const Graph* graph = search.grid->graph();
    row.hasLine =
        graph == nullptr || !search.corners.empty() || graph->nodes().front().polygon.empty();
    row.stepsByOneUnit = stepsByOneUnit(search);
    session.routes.add(lineOf(search));
    if (row.agent == 0) return;
    searchedSinceIdle_.insert(row.agent);
    // The agent stopped, and then searched in the same frame.
    std::vector<std::int64_t>& idleFrames = agentOf(session, row.agent).idleFrames;
    while (!idleFrames.empty() && idleFrames.back() == row.frame) idleFrames.pop_back();
}

void Timeline::addEvent(SessionProfile& session, const GameEvent& event, MapVersion map) {
    // Where a game reports neither frames nor positions, its recorder still says idle in frame 0.
    const bool tellsTime =
        session.hasFrames || event.frame != 0 || !std::holds_alternative<AgentIdle>(event.what);
    const std::int64_t frame = tellsTime ? placeFrame(session, event.frame, event.run) : 0;
    if (const auto* position = std::get_if<AgentPosition>(&event.what)) {
        const MapPeriod* period = session.mapPeriods.empty() ? nullptr : &session.mapPeriods.back();
        const Graph* graph = period != nullptr ? session.maps.baseOf(period->map).graph() : nullptr;
        const FlatPoint at =
            MeshPoint::of(position->at, graph != nullptr ? graph->up() : UpAxis::Z).flat;
        const std::uint32_t name = numberOfText(session, position->agent);
        if (name == 0) return;
        if (agentOf(session, name).track.add({frame, at}, period != nullptr ? period->cell : 1))
            widenWalkedArea(session, period != nullptr ? period->level : 0, at);
        else
            ++session.lateReports;
    } else if (const auto* idle = std::get_if<AgentIdle>(&event.what)) {
        const std::uint32_t name = numberOfText(session, idle->agent);
        if (name == 0) return;
        // A game may say so in every frame.
        std::vector<std::int64_t>& idleFrames = agentOf(session, name).idleFrames;
        const bool saidSoLately =
            !idleFrames.empty() && frame >= idleFrames.back() && frame < idleFrames.back() + 60;
        if (searchedSinceIdle_.erase(name) > 0 || !saidSoLately) idleFrames.push_back(frame);
    } else if (const auto* change = std::get_if<MapChange>(&event.what)) {
        noteMap(session, frame, map, change->pendingEdits);
    } else if (!session.mapPeriods.empty()) {
        needsNewLevel_ = true;
        noteMap(session, frame, session.mapPeriods.back().map, latestEdits_);
    }
}

} // namespace pathscope::detail
