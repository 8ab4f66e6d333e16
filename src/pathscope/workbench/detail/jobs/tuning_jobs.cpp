#include "pathscope/workbench/detail/jobs/tuning_jobs.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/workbench/detail/scene/retile.hpp"

namespace pathscope::detail {

namespace {

Result<std::vector<Query>> queriesOf(const Grid& grid, const SearchOptions& options,
                                     const std::vector<ListedQuery>& listed, int seeded) {
    if (listed.empty() || listed.front().isMarked)
        return randomQueries(grid, options, static_cast<std::size_t>(seeded), 1);
    std::vector<Query> queries;
    for (const ListedQuery& item : listed)
        if (grid.contains(item.query.start) && grid.contains(item.query.goal))
            queries.push_back(item.query);
    if (queries.empty()) return Error{"none of the listed queries is on the map"};
    return queries;
}

unsigned threadsFor(const Scene& scene, MemoryBudget memory) {
    return memory.threadsFor(stateCount(scene.grid, scene.options), usableThreads());
}

/// `options` are the user's, for the search at `shown`. The levels that have other rules keep
/// those, and take what the user has changed.
Result<TuningReport> tuneOnSession(TunedSession& session, std::uint32_t shown,
                                   const SearchOptions& options, const TuningRequest& request,
                                   Progress& progress) {
    constexpr std::size_t kMostQueries = 1000;
    const SessionProfile& profile = session.snapshot->profile;
    const std::size_t every = 1 + (profile.rows.size() - 1) / kMostQueries;
    session.levels = levelsOf(profile, every, kMostTunedLevels);
    session.leftOut = describeLeftOut(profile, session.levels, every, kMostTunedLevels);
    if (session.levels.empty())
        return Error{"no search of the session has its start and its goal on the map"};
    const std::uint32_t shownRules = profile.rows[shown].rules;
    const Settings changes = differences(profile.rules[shownRules], options);
    std::vector<TunedLevel> levels;
    for (const SessionLevel& level : session.levels) {
        TunedLevel& contents = levels.emplace_back(contentsOf(profile, level));
        contents.options.formulaReader = options.formulaReader;
        if (const double cheapest = contents.grid.data().summary().cheapest;
            cheapest < session.cheapestGround) {
            session.cheapestGround = cheapest;
            session.searchOnCheapest = level.searches.front();
        }
        auto chosen = profile.rows[level.searches.front()].rules == shownRules
                          ? Result<SearchOptions>(options)
                          : withSettings(contents.options, changes);
        if (!chosen) return chosen.error();
        contents.options = *std::move(chosen);
    }
    return tune(levels, request, progress);
}

} // namespace

void TuningJobs::start(const Scene& scene, const SearchOptions& options, TuningRequest request,
                       int randomCount, std::uint64_t mapRevision, MemoryBudget memory,
                       SharedSnapshot session) {
    tunedOptions_ = withFirstEdgeOnly(options);
    tunedEdgesHash_ = hashOfEdges(options.edges);
    tunedRevision_ = mapRevision;
    request.threads = threadsFor(scene, memory);
    request.memory = memory;
    session_.reset();
    if (session) {
        const std::uint32_t shown = session->positionOf(scene.searchNumber.value_or(0)).value_or(0);
        session_ = std::make_shared<TunedSession>(TunedSession{std::move(session), {}});
        return tuning_.start([tuned = session_, shown, options, request](Progress& progress) {
            return tuneOnSession(*tuned, shown, options, request, progress);
        });
    }
    tuning_.start([level = TunedLevel{ownGridOf(scene, options).value_or(scene.grid), options, {}},
                   listed = scene.queries, seeded = randomCount,
                   asked = request](Progress& progress) mutable -> Result<TuningReport> {
        auto queries = queriesOf(level.grid, level.options, listed, seeded);
        if (!queries) return queries.error();
        level.queries = *std::move(queries);
        return tune({&level, 1}, asked, progress);
    });
}

bool TuningJobs::isOutdated(const Run& run, std::uint64_t mapRevision) const {
    return mapRevision != tunedRevision_ || run.edgesHash() != tunedEdgesHash_ ||
           run.options().tiles.table != tunedOptions_.tiles.table ||
           !isSameWorld(withFirstEdgeOnly(run.options()), tunedOptions_);
}

void TuningJobs::wantHeat(const Scene& scene, const Runs& runs, int randomCount,
                          std::uint64_t mapRevision, MemoryBudget memory) {
    std::string key = concat(mapRevision, ' ', randomCount);
    std::vector<std::shared_ptr<const Prepared>> maps;
    std::vector<const Grid*> grids;
    for (const Run& run : runs) {
        key += concat('\n', run.map() != nullptr ? "+" : "-", run.edgesHash(),
                      formatFlags(differences({}, withFirstEdgeOnly(run.options()))));
        maps.push_back(run.sharedMap());
        grids.push_back(&run.grid());
    }
    if (std::exchange(heatKey_, key) == key) return;
    ++heatGeneration_;
    heat_.start([&scene, maps, grids, seeded = randomCount,
                 threads = threadsFor(scene, memory)](Progress& progress) {
        std::vector<std::vector<std::uint32_t>> heat(maps.size());
        for (std::size_t run = 0; run < maps.size(); ++run)
            if (const auto queries =
                    maps[run] ? queriesOf(*grids[run], maps[run]->options, scene.queries, seeded)
                              : Error{})
                heat[run] = sumExpansions(PreparedMap(maps[run]), *queries, threads, progress);
        return heat;
    });
}

const std::vector<std::uint32_t>* TuningJobs::heat(std::size_t run) const {
    const auto* all = heat_.result();
    return all != nullptr && run < all->size() && !(*all)[run].empty() ? &(*all)[run] : nullptr;
}

void TuningJobs::stopReading() {
    if (!heat_.isRunning()) return;
    heat_.clear();
    heatKey_.clear();
}

void TuningJobs::update() {
    tuning_.poll({});
    if (!heat_.isRunning()) return;
    heat_.poll({});
    if (!heat_.isRunning()) ++heatGeneration_;
}

} // namespace pathscope::detail
