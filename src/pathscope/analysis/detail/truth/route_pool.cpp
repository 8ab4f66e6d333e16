#include "pathscope/analysis/detail/truth/route_pool.hpp"

#include "pathscope/base/detail/background.hpp"
#include "pathscope/search/detail/expanders/jump_table.hpp"
#include <algorithm>
#include <atomic>
#include <chrono>

namespace pathscope::detail {

std::size_t RoutePool::beginBatch() {
    constexpr std::uint64_t kExpansionsInBatch = 8'000'000;
    constexpr std::uint64_t kFewest = 32;
    constexpr std::uint64_t kMost = 512;
    found_.clear();
    const std::uint64_t fitting = expansionsEach_ ? kExpansionsInBatch / (1 + *expansionsEach_) : 0;
    return static_cast<std::size_t>(std::clamp(fitting, kFewest, kMost));
}

/// Returns how many of the helpers are to take part.
std::size_t RoutePool::hireHelpers(const SearchOptions& rules, std::size_t count) {
    constexpr std::uint64_t kExpansionsWorthThread = 20'000;
    const Grid& grid = finder_.grid();
    const std::uint64_t cells = grid.data().size();
    if (!helpers_.empty() && helpers_.front().grid().data().size() > cells) helpers_.clear();
    const std::uint64_t work = expansionsEach_.value_or(0) * count;
    // A helper's copy of the map costs about as much as an expansion for each cell.
    const std::uint64_t worthwhile = std::min(
        {work / kExpansionsWorthThread, (expansions_ + work) / cells, std::uint64_t{count} - 1});
    if (worthwhile == 0) return 0;

    if (!threads_) threads_ = usableThreads();
    const std::uint64_t bytesEach = cells * (MemoryBudget::kGrid + JumpTable::kBytesPerCell) +
                                    stateCount(grid, rules) * MemoryBudget::kSearch;
    const auto allowed = static_cast<std::size_t>(
        std::min<std::uint64_t>(std::max(*threads_, 1U) - 1, memory_.bytes / 2 / bytesEach));
    const auto hired = static_cast<std::size_t>(std::min<std::uint64_t>(worthwhile, allowed));
    helpers_.resize(std::clamp(helpers_.size(), hired, allowed));
    for (RouteFinder& helper : helpers_) helper.dropTablesBut(rules);
    return hired;
}

void RoutePool::findTogether(const SearchOptions& rules, std::span<const RouteQuery> coming,
                             std::size_t count, const Progress& progress) {
    const RouteFinder::Method method =
        finderOn(coming.front().map).chooseMethod(rules, coming, count, progress);
    const std::size_t helpers = hireHelpers(rules, count);
    // Queries that follow one another share most of their edits.
    const std::size_t share = 1 + count / (8 * (helpers + 1));
    std::vector<SearchResult> routes(count);
    std::atomic<std::size_t> next = 0;
    const auto serve = [&](RouteFinder& finder) {
        for (std::size_t first = next.fetch_add(share); first < count;
             first = next.fetch_add(share))
            for (std::size_t index = first;
                 index < std::min(first + share, count) && !progress.isCanceled(); ++index) {
                finder.moveTo(coming[index].map);
                routes[index] = finder.findBy(method, rules, coming[index].query, progress);
            }
    };
    std::deque<BackgroundTask> tasks;
    for (std::size_t helper = 0; helper < helpers; ++helper)
        tasks.emplace_back([&, helper] { serve(helpers_[helper]); });
    serve(finder_);
    for (BackgroundTask& task : tasks)
        while (!task.waitFor(std::chrono::seconds(1))) {
        }
    if (progress.isCanceled()) return;

    // Which query the first finder did last is a matter of chance.
    finder_.moveTo(coming[count - 1].map);
    std::uint64_t expansions = 0;
    for (const SearchResult& route : routes) {
        finder_.countWork(method, rules, route);
        expansions += route.expanded;
    }
    expansions_ += expansions;
    expansionsEach_ = expansions / count;
    const auto done = coming.first(count);
    found_.push_back({rules, {done.begin(), done.end()}, std::move(routes)});
}

void RoutePool::findAhead(const SearchOptions& rules, std::span<const RouteQuery> coming,
                          std::size_t count, const Progress& progress) {
    // A few queries first show how much work the others are.
    constexpr std::size_t kTrials = 2;
    const std::size_t trials = !expansionsEach_ && count > kTrials ? kTrials : 0;
    if (trials > 0) findTogether(rules, coming, trials, progress);
    findTogether(rules, coming.subspan(trials), count - trials, progress);
}

SearchResult RoutePool::find(const SearchOptions& rules, const RouteQuery& query,
                             const Progress& progress) {
    for (const Found& found : found_)
        for (std::size_t index = 0; index < found.queries.size(); ++index)
            if (found.queries[index].query == query.query &&
                found.queries[index].map == query.map && isSameWorld(found.rules, rules))
                return found.routes[index];
    return finderOn(query.map).find(rules, query.query, progress);
}

} // namespace pathscope::detail
