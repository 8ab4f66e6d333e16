#include "pathscope/analysis/detail/audit/answers/belief_tester.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/analysis/detail/verdict/profile.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

PreparedMap withoutDirection(const Prepared& whole, Direction missing) {
    auto map = std::make_shared<Prepared>(whole);
    for (DirectionSet& moves : map->moves) moves &= static_cast<DirectionSet>(~bitOf(missing));
    map->levels.reset();
    map->openList = OpenListKind::General;
    return PreparedMap(std::move(map));
}

} // namespace

void BeliefTester::View::set(Cell cell, Terrain terrain) {
    const bool costsOne = terrainOf && !terrain.isWall() &&
                          (terrainOf == Belief::Kind::NoTerrain || terrain.cost() < 1);
    routes.set(cell, costsOne ? Terrain{} : terrain);
}

std::vector<CellChange> BeliefTester::overlayOf(const Belief& belief, const Answer& answer) const {
    std::vector<CellChange> overlay;
    if (belief.kind == Belief::Kind::MissedEdit && answer.edits > belief.edit)
        for (const CellChange& change : log_.edits[belief.edit].changes)
            overlay.push_back({change.cell, {}, change.before});
    if (belief.kind == Belief::Kind::Walls || belief.kind == Belief::Kind::FreeCells)
        for (const Cell cell : belief.cells)
            overlay.push_back(
                {cell, {}, belief.kind == Belief::Kind::Walls ? Terrain::wall() : Terrain{}});
    return overlay;
}

RouteFinder& BeliefTester::show(const Belief& belief, const Answer& answer) {
    const bool hasOwnTerrain =
        belief.kind == Belief::Kind::NoTerrain || belief.kind == Belief::Kind::NoCheapGround;
    std::optional<View>& own = belief.kind == Belief::Kind::NoTerrain ? flat_ : raised_;
    if (hasOwnTerrain && !own) {
        own = View{RouteFinder(log_.grid()), log_.edits.size(), belief.kind};
        log_.grid().data().bounds().forEach(
            [&](Cell cell) { own->set(cell, log_.grid().at(cell)); });
    }
    View& view = hasOwnTerrain ? *own : withTerrain_;
    std::size_t edits = answer.edits;
    if (belief.kind == Belief::Kind::OldMap) edits = std::min(edits, belief.edit);
    if (belief.kind == Belief::Kind::LateMap && edits > 0) --edits;
    std::vector<CellChange> overlay = overlayOf(belief, answer);
    const auto isSame = [](const CellChange& a, const CellChange& b) {
        return a.cell == b.cell && a.after == b.after;
    };
    if (edits == view.edits && std::ranges::equal(overlay, view.overlay, isSame))
        return view.routes;

    for (const CellChange& change : view.overlay) view.set(change.cell, change.before);
    for (; view.edits < edits; ++view.edits)
        for (const CellChange& change : log_.edits[view.edits].changes)
            view.set(change.cell, change.after);
    for (; view.edits > edits; --view.edits)
        for (const CellChange& change : log_.edits[view.edits - 1].changes)
            view.set(change.cell, change.before);
    for (CellChange& change : overlay) {
        change.before = view.routes.grid().at(change.cell);
        view.set(change.cell, change.after);
    }
    view.overlay = std::move(overlay);
    return view.routes;
}

SearchOptions BeliefTester::rulesOf(const Belief& belief, const Answer& answer) const {
    SearchOptions rules = log_.rules;
    rules.movement = answer.movement;
    if (belief.kind == Belief::Kind::FourDirections) rules.movement.moves = Moves::Four;
    if (belief.kind == Belief::Kind::StrictCorners)
        rules.movement.cornerCutting = CornerCutting::Never;
    return rules;
}

SearchResult BeliefTester::shortestRoute(const Belief& belief, const Answer& answer) {
    RouteFinder& routes = show(belief, answer);
    const SearchOptions rules = rulesOf(belief, answer);
    if (belief.kind != Belief::Kind::MissingDirection)
        return routes.find(rules, answer.query, progress_);
    const auto map = routes.mapUnder(rules);
    return map ? solveQuery(search_, withoutDirection(*map, belief.direction), answer.query,
                            progress_)
               : SearchResult{};
}

std::optional<double> BeliefTester::ratioToShortest(const Belief& belief, const Answer& answer) {
    const auto map = show(belief, answer).mapUnder(rulesOf(belief, answer));
    const auto cost = map ? costOfRoute(*map, answer.passes) : std::nullopt;
    if (!map || (!cost && !answer.isMissed())) return std::nullopt;
    const SearchResult best = shortestRoute(belief, answer);
    if (answer.isMissed())
        return best.found() || best.status == Status::Running ? std::nullopt : std::optional(1.0);
    if (!best.found()) return std::nullopt;
    return best.cost > 0 ? *cost / best.cost : 1;
}

bool BeliefTester::isAllowed(std::optional<double> ratio, const Answer& answer) const {
    // The shortest paths at 1.4 and at the root of 2 for a diagonal can differ by a little.
    const double slack = log_.guessesCosts && answer.movement.moves == Moves::Eight ? 3e-3 : 1e-5;
    return ratio && *ratio <= answer.allowedRatio * (1 + slack);
}

bool BeliefTester::isRight(const Belief& belief, const Answer& answer) {
    return isAllowed(ratioToShortest(belief, answer), answer);
}

bool BeliefTester::explains(const Belief& belief, const Answer& answer) {
    if (belief.kind == Belief::Kind::NoCheapGround) {
        const SearchResult best =
            answer.isDetour() ? shortestRoute(belief, answer) : SearchResult{};
        return best.found() && best.cost > *answer.shortestCost * (1 + 1e-7) &&
               isAllowed(*answer.cost / best.cost, answer);
    }
    const auto ratio = ratioToShortest(belief, answer);
    return isAllowed(ratio, answer) &&
           (!answer.isDetour() || *ratio * *answer.shortestCost < *answer.cost * (1 - 1e-7));
}

std::vector<Cell> BeliefTester::wallsOn(const Answer& answer) {
    const Grid& grid = show({}, answer).grid();
    std::vector<Cell> walls = answer.passes;
    std::erase_if(walls, [&](Cell cell) { return grid.isFree(cell); });
    return walls;
}

} // namespace pathscope::detail
