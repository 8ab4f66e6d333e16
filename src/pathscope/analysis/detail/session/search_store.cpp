#include "pathscope/analysis/detail/session/search_store.hpp"

#include "pathscope/analysis/detail/session/replay.hpp"
#include <algorithm>
#include <functional>
#include <utility>

namespace pathscope::detail {

namespace {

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
    if (const auto& size = search.cellSize)
        for (const double number : {size->width, size->height, size->origin.x, size->origin.y})
            hash = mixHash(hash, bitsOf(number));
    return mixHash(hash, bitsOf(options.offset));
}

} // namespace

std::uint32_t SearchStore::numberOfRules(const RecordedSearch& search) {
    const auto [place, isNew] =
        ruleNumbers_.try_emplace(hashOfRules(search), static_cast<std::uint32_t>(headers_.size()));
    if (!isNew) return place->second;
    RecordedSearch& header = headers_.emplace_back();
    // Fitting asks a map only whether it is a graph, and holding on to every version would take
    // much memory.
    header.grid = !search.world().hasGrid() ? search.grid : std::make_shared<Grid>();
    header.options = search.options;
    header.declared = search.declared;
    session_.rules.push_back(search.options);
    session_.cellSizes.push_back(search.cellSize);
    return place->second;
}

void SearchStore::addHeat(const RecordedSearch& search) {
    const GridData& grid = search.grid->data();
    const bool isNewLevel = std::exchange(heatWidth_, grid.width()) != grid.width() ||
                            heat_.size() != grid.size() || search.isWorldFromEvents;
    if (isNewLevel && !heat_.assign(grid.size())) return;
    const Coordinates coordinates = search.coordinates();
    for (const RecordedEvent& event : search.events)
        if (const Cell cell = coordinates.toGrid(event.cell);
            event.kind == RecordedEvent::Kind::Expand && grid.contains(cell))
            ++heat_[grid.indexOf(cell)];
}

void SearchStore::add(const SharedRecording& search) {
    const SharedRecording whole = maps_.apply(search);
    auditor_.learn(*whole);
    SearchRow row;

    row.fileOffset = search->fileOffset;
    row.milliseconds = 1000 * std::max(0.0, search->seconds.value_or(0));
    row.query = {search->start, search->goal};
    row.expansions =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(search->expansions, UINT32_MAX));
    row.map = session_.maps.add(search->grid, search->pendingEdits, whole->grid);
    row.rules = numberOfRules(*search);
    timeline_.addSearch(session_, *search, row);
    row.ending = search->ending;
    row.hasEvents = !search->events.empty();
    row.hasTime = search->seconds.has_value();
    session_.hasTimes = session_.hasTimes || row.hasTime;
    row.isWorldFromEvents = search->isWorldFromEvents;
    std::uint64_t key = session_.maps.fingerprintOf(row.map);
    for (const std::uint64_t part : {std::uint64_t{row.rules}, std::uint64_t{search->run},
                                     bitsOf(search->start), bitsOf(search->goal)})
        key = mixHash(key, part);
    // Two points on one face of a navmesh are different queries.
    for (const GraphPoint point :
         {search->startPoint.value_or(GraphPoint{}), search->goalPoint.value_or(GraphPoint{})})
        key = mixHash(mixHash(mixHash(key, bitsOf(point.x)), bitsOf(point.y)), bitsOf(point.z));
    if (!queries_.insert(key).second) row.waste = Cause::RepeatedQuery;
    session_.rows.push_back(row);
    addHeat(*search);

    if (!audits_) return;
    if (waiting_.empty())
        waitingCells_ = 0;
    else if (waiting_.back()->grid != search->grid)
        waitingCells_ += search->grid->data().size();
    waiting_.push_back(search);
    waitingWithEvents_ += row.hasEvents ? 1U : 0U;
}

void SearchStore::add(const GameEvent& event) {
    MapVersion map = 0;
    if (const auto* change = std::get_if<MapChange>(&event.what))
        map = session_.maps.add(
            change->grid, change->pendingEdits,
            change->pendingEdits.edits == 0 ? change->grid : maps_.gridAt(change->pendingEdits));
    timeline_.addEvent(session_, event, map);
}

void SearchStore::add(std::span<const SharedRecording> searches, std::span<const GameEvent> events,
                      const Progress& progress) {
    auto event = events.begin();
    for (std::size_t added = 0; added <= searches.size() && !progress.isCanceled(); ++added) {
        for (;
             event != events.end() && (event->searchesBefore <= added || added == searches.size());
             ++event)
            add(*event);
        if (added < searches.size()) add(searches[added]);
    }
}

bool SearchStore::isAuditDue(bool hasMoreToRead) const {
    constexpr std::size_t kMostWaitingCells = std::size_t{1} << 23U;
    constexpr std::size_t kPathsKnownAhead = 1000;
    if (waiting_.empty()) return false;
    if (!hasMoreToRead || waitingCells_ > kMostWaitingCells) return true;
    return !auditor_.wantsMore() && (waitingWithEvents_ > 0 || waiting_.size() > kPathsKnownAhead);
}

SearchStore::Audited SearchStore::auditNext(const Progress& progress) {
    const std::size_t number = size() - waiting_.size();
    if (lookedAhead_ == 0) lookedAhead_ = auditor_.lookAhead(waiting_, progress);
    --lookedAhead_;
    const SharedRecording search = std::move(waiting_.front());
    waiting_.pop_front();
    waitingWithEvents_ -= search->events.empty() ? 0U : 1U;
    const SharedRecording whole = maps_.apply(search);
    Result<Audit> audit = auditAgain(whole, number, progress);
    if (audit) {
        SearchRow& row = session_.rows[number];
        row.hasErrors = audit->hasErrors();
        row.missesRoute = audit->hasError(FindingKind::FalseNoPath);
        row.hasBadPath = audit->hasBadPath;
        row.hasTimeAdvice =
            std::ranges::count(audit->findings, Cause::TimeOutsideLoop, &Finding::cause) > 0;
        if (audit->cost) row.cost = static_cast<float>(*audit->cost);
        if (audit->shortestCost) row.shortestCost = static_cast<float>(*audit->shortestCost);
        for (const Finding& finding : audit->findings)
            if (finding.severity == Severity::Error && !finding.effectOf)
                session_.wrongSearches.push_back(
                    {static_cast<std::uint32_t>(number), finding.kind, finding.cause});
        if (row.missesRoute) row.waste = std::nullopt;
        if (audit->isUnreachable) row.waste = Cause::UnreachableGoal;
        session_.audit.add(search, number, *audit);
        sharedCauses_.add(search, *whole, static_cast<std::uint32_t>(number), *audit, editFrames(),
                          progress);
    }
    return {search, number, std::move(audit)};
}

Result<Audit> SearchStore::auditAgain(const SharedRecording& search, std::uint64_t number,
                                      const Progress& progress) {
    return auditor_.audit(*maps_.apply(search), number, progress, [this, number] {
        return otherUnitsDuring(static_cast<std::size_t>(number));
    });
}

std::vector<Cell> SearchStore::otherUnitsDuring(std::size_t search) const {
    std::vector<Cell> cells;
    if (search >= size() || !session_.hasFrames) return cells;
    const SearchRow& row = session_.rows[search];
    for (const Agent& agent : session_.agents)
        // A game may move its units before it searches in a frame, or after.
        for (const std::int64_t frame : {row.frame - 1, row.frame})
            if (const auto at =
                    agent.name == row.agent ? std::nullopt : cellPositionAt(session_, agent, frame))
                cells.push_back(cellHolding(*at));
    return cells;
}

EditFrames SearchStore::editFrames() const {
    return [this](std::uint32_t search, Cell cell) -> std::optional<std::int64_t> {
        // Several edits may lie between two searches, and the latest that turned the cell is meant.
        const std::vector<MapPeriod>& periods = session_.mapPeriods;
        const MapVersion map = session_.rows[search].map;
        const auto end =
            std::ranges::find_if(periods, [&](const MapPeriod& of) { return of.map > map; });
        if (!session_.hasFrames || end == periods.begin()) return std::nullopt;
        for (auto period = end - 1;
             period != periods.begin() && period->map > session_.rows[search - 1].map; --period)
            if (session_.maps.isWall(period->map, cell) !=
                session_.maps.isWall((period - 1)->map, cell))
                return period->frame;
        return (end - 1)->frame;
    };
}

SharedRecording SearchStore::asShown(const SharedRecording& search) const {
    SharedRecording whole = EditedMaps().apply(search);
    if (!auditor_.reading().countsFromOne) return whole;
    return std::make_shared<RecordedSearch>(Reading{.countsFromOne = true}.appliedTo(*whole));
}

void SearchStore::fitRules() {
    for (std::size_t index = 0; index < headers_.size(); ++index) {
        SearchOptions& rules = session_.rules[index];
        rules.movement = auditor_.rulesOf(headers_[index]);
        if (auditor_.reading().countsFromOne && rules.offset == Cell{}) rules.offset = {1, 1};
    }
    session_.unitsAreWalls = auditor_.reading().freesEnds;

    session_.estimate = session_.audit.model().heuristicSettings().value_or(Settings{});
}

SessionProfile SearchStore::profile(double frameBudget) & {
    fitRules();
    SessionProfile copy = session_;
    copy.audit.regroup(sharedCauses_.explain(editFrames(), {}));
    analyzeSession(copy, frameBudget);
    return copy;
}

SessionProfile SearchStore::profile(double frameBudget) && {
    fitRules();
    session_.audit.regroup(sharedCauses_.explain(editFrames(), {}));
    analyzeSession(session_, frameBudget);
    return std::move(session_);
}

} // namespace pathscope::detail
