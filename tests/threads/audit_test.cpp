#include "pathscope/analysis/detail/session/search_store.hpp"
#include "pathscope/analysis/detail/truth/route_pool.hpp"
#include "pathscope/analysis/detail/tuning/query_batch.hpp"
#include "pathscope/trace/detail/map_journal.hpp"
#include "threads/threads.hpp"

#include <random>

namespace pathscope::test {

namespace {

/// A game's correct paths. Before every third, a cell becomes a wall or plain ground.
struct EditedSession {
    EditedSession(Generator generator, std::string_view flags, std::size_t count)
        : rules(optionsOf(flags)) {
        Grid grid = valueOf(generate(generator, kMapSide, kMapSide, 1));
        MapMoment moment{std::make_shared<MapJournal>(std::make_shared<Grid>(grid), rules)};
        std::mt19937 random(1);
        for (const Query query : valueOf(randomQueries(grid, rules, count, 1))) {
            const MapEdit edit{grid.data().cellAt(random() % grid.data().size()),
                               random() % 2 == 0 ? Terrain::wall() : Terrain{}};
            if (searches.size() % 3 == 2 && moment.journal->add(edit)) {
                grid.set(edit.cell, edit.terrain);
                ++moment.edits;
            }
            const SearchResult route = findShortestRoute(grid, rules, query);
            auto search = std::make_shared<RecordedSearch>();
            search->grid = moment.journal->base();
            search->pendingEdits = moment;
            search->options = rules;
            search->start = query.start;
            search->goal = query.goal;
            search->end(route.path, "");
            queries.push_back({MapState::of(*search), query});
            searches.push_back(std::move(search));
            costs.push_back(route.cost);
        }
    }

    SearchOptions rules;
    std::vector<SharedRecording> searches;
    std::vector<RouteQuery> queries;
    std::vector<double> costs;
};

/// Has the pool find the routes in two batches, of which the second is known only when it begins.
std::vector<Path> routesFoundBy(RoutePool& pool, const EditedSession& session) {
    const Progress progress;
    const std::span queries(session.queries);
    std::vector<Path> paths;
    for (const auto batch :
         {queries.first(queries.size() / 2), queries.subspan(queries.size() / 2)}) {
        pool.beginBatch();
        pool.findAhead(session.rules, batch, batch.size(), progress);
        for (const RouteQuery& query : batch) {
            SearchResult route = pool.find(session.rules, query, progress);
            CHECK(route.cost == Approx(session.costs[paths.size()]));
            paths.push_back(std::move(route.path));
        }
    }
    return paths;
}

} // namespace

TEST_CASE("routes on a map that is edited are the same on one thread and on several") {
    for (const auto& [generator, flags] : {std::pair(Generator::Rooms, ""),
                                           {Generator::Hills, ""},
                                           {Generator::Hills, "--hex odd-r"},
                                           {Generator::Hills, "--terrain-rule mean"}}) {
        const EditedSession session(generator, flags, 400);
        RoutePool alone({}, 1);
        RoutePool together({}, kThreadCount);
        CHECK(routesFoundBy(together, session) == routesFoundBy(alone, session));
        CHECK(alone.helperCount() == 0);
        CHECK(together.helperCount() > 0);
    }
}

TEST_CASE("no more threads find routes than the memory budget has room for") {
    const EditedSession session(Generator::Hills, "", 100);
    RoutePool pool(MemoryBudget{std::uint64_t{60} * kMapSide * kMapSide}, kThreadCount);
    routesFoundBy(pool, session);
    CHECK(pool.helperCount() == 1);
}

TEST_CASE("a store that audits on several threads has the true cost of every path") {
    const EditedSession session(Generator::Hills, "", 150);
    SearchStore store(AuditOptions{.threads = kThreadCount});
    const Progress progress;
    store.add(session.searches, {}, progress);
    while (store.isAuditDue(false)) {
        const SearchStore::Audited audited = store.auditNext(progress);
        REQUIRE(audited.audit);
        CHECK(!audited.audit->hasErrors());
        CHECK(audited.audit->shortestCost.value_or(0) ==
              Approx(session.costs[static_cast<std::size_t>(audited.number)]));
    }
    CHECK(store.contents().audit.searchCount() == session.searches.size());
}

} // namespace pathscope::test
