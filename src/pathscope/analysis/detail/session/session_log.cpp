#include "pathscope/analysis/detail/session/session_log.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

namespace pathscope::detail {

namespace {

std::uint64_t bitsOf(Cell cell) { return std::bit_cast<std::uint64_t>(cell); }
std::uint64_t bitsOf(double value) { return std::bit_cast<std::uint64_t>(value); }

std::uint64_t hashOfRules(const RecordedSearch& search) {
    const SearchOptions& options = search.options;
    const MovementRules& rules = options.movement;
    std::uint64_t hash = std::hash<std::string>()(search.otherAlgorithm);
    for (const int choice : {static_cast<int>(rules.moves), static_cast<int>(rules.cornerCutting),
                             static_cast<int>(rules.hex), static_cast<int>(rules.terrainRule),
                             static_cast<int>(options.origin), static_cast<int>(options.algorithm),
                             static_cast<int>(options.stop), options.agentSize})
        hash = mixHash(hash, static_cast<std::uint64_t>(choice));
    for (const double number : {rules.straight, rules.diagonal, rules.turnCost, options.weight})
        hash = mixHash(hash, bitsOf(number));
    for (const Edge& edge : options.edges) {
        for (const EdgeEnd* end : {&edge.from, &edge.to})
            hash =
                mixHash(hash, end->cell ? bitsOf(*end->cell) : std::hash<std::string>()(end->id));
        hash = mixHash(hash, bitsOf(edge.cost.value_or(-1)));
    }
    return mixHash(hash, bitsOf(options.offset));
}

} // namespace

std::uint32_t SessionLog::numberOfText(const std::string& text) {
    if (text.empty()) return 0;
    const auto [place, isNew] =
        textNumbers_.try_emplace(text, static_cast<std::uint32_t>(session_.texts.size()));
    if (isNew) session_.texts.push_back(text);
    return place->second;
}

std::uint32_t SessionLog::numberOfRules(const RecordedSearch& search) {
    const auto [place, isNew] =
        ruleNumbers_.try_emplace(hashOfRules(search), static_cast<std::uint32_t>(headers_.size()));
    if (!isNew) return place->second;
    RecordedSearch& header = headers_.emplace_back();
    // Fitting asks a map only whether it is a graph, and holding on to every version would take
    // much memory.
    header.grid = search.grid->graph() != nullptr ? search.grid : std::make_shared<Grid>();
    header.options = search.options;
    header.declared = search.declared;
    return place->second;
}

bool SessionLog::hasRoute(const RecordedSearch& search) {
    // A path that joins the two ends settles it, which spares nearly every search a look at the
    // map.
    const auto hasEnd = [&](Cell end) {
        return search.path.front() == end || search.path.back() == end;
    };
    const Query query{search.coordinates().toGrid(search.start),
                      search.coordinates().toGrid(search.goal)};
    if (!search.grid->isFree(query.start) || !search.grid->isFree(query.goal)) return false;
    if (search.claimsPath() && !search.path.empty() && hasEnd(search.start) && hasEnd(search.goal))
        return true;
    const auto rules =
        maps_.rulesFor(search, *search.grid, memory_.fitsFor(search, false).front().guess);
    if (!rules || !truth_.aim(rules->sharedMap(), query)) return search.claimsPath();
    return truth_.hasRouteFrom(query.start);
}

void SessionLog::addHeat(const RecordedSearch& search, MapVersion map) {
    const GridData& grid = search.grid->data();
    // The heat map is of the latest level.
    if (session_.heat.size() != grid.size() ||
        session_.maps.baseOf(session_.heatMap).width() != grid.width())
        session_.heat.assign(grid.size(), 0);
    session_.heatMap = map;
    const Coordinates coordinates = search.coordinates();
    for (const RecordedEvent& event : search.events)
        if (const Cell cell = coordinates.toGrid(event.cell);
            event.kind == RecordedEvent::Kind::Expand && grid.contains(cell))
            ++session_.heat[grid.indexOf(cell)];
}

void SessionLog::add(const RecordedSearch& search) {
    if (memory_.wantsMore()) memory_.learn(search, history_);
    SearchRow row;
    if (search.frame && !std::exchange(session_.hasFrames, true))
        for (SearchRow& earlier : session_.rows) earlier.frame = *search.frame - 1;
    row.frame = search.frame.value_or(session_.hasFrames && size() > 0 ? session_.rows.back().frame
                                                                       : std::ssize(session_.rows));
    row.fileOffset = search.fileOffset;
    row.milliseconds = 1000 * std::max(0.0, search.seconds.value_or(0));
    row.query = {search.start, search.goal};
    row.expansions =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(search.expansions, UINT32_MAX));
    row.map = session_.maps.add(search.grid);
    row.rules = numberOfRules(search);
    row.agent = numberOfText(search.agent);
    row.name = numberOfText(search.name);
    row.ending = search.ending;
    row.hasEvents = !search.events.empty();
    row.hasTime = search.seconds.has_value();
    const std::uint64_t key = mixHash(
        mixHash(mixHash(session_.maps.fingerprintOf(row.map), row.rules), bitsOf(search.start)),
        bitsOf(search.goal));
    if (!hasRoute(search))
        row.waste = Waste::UnreachableGoal;
    else if (!queries_.insert(key).second)
        row.waste = Waste::RepeatedQuery;
    addHeat(search, row.map);
    session_.rows.push_back(row);
}

void SessionLog::fitRules() {
    session_.rules.clear();
    for (const RecordedSearch& header : headers_) {
        session_.rules.push_back(header.options);
        session_.rules.back().movement = memory_.fitsFor(header, false).front().guess.movement;
    }
    if (session_.rows.empty()) return;
    const Grid& grid = session_.maps.baseOf(0);
    SearchModel model;
    model.options = session_.rules.front();
    model.isGraph = grid.graph() != nullptr;
    model.unit = unitCostOf(grid, model.options.movement);
    model.heuristic = fitHeuristic(memory_.estimates(), model.options.movement, model.isGraph,
                                   model.unit * model.options.weight);
    session_.estimate = model.heuristicSettings().value_or(Settings{});
}

SessionProfile SessionLog::profile(double frameBudget) & {
    fitRules();
    SessionProfile copy = session_;
    analyzeSession(copy, frameBudget);
    return copy;
}

SessionProfile SessionLog::profile(double frameBudget) && {
    fitRules();
    analyzeSession(session_, frameBudget);
    return std::move(session_);
}

} // namespace pathscope::detail
