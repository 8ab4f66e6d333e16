#include "benchmarks/racer.hpp"

#include "pathscope/trace/detail/trace.hpp"

#include "pathscope/analysis/detail/tuning/query_batch.hpp"
#include <ctime>

namespace pathscope::benchmark {

Racer pathscopeRacer(const Course& course, bool records) {
    return [queries = course.queries, records,
            map = orThrow(PreparedMap::prepare(course.grid, course.options)),
            search = std::make_shared<Search>(), trace = std::make_shared<Trace>()] {
        Lap lap;
        lap.seconds = secondsFor([&] {
            for (const Query query : queries) {
                if (records) trace->reset(traceHeader(map, query.start, query.goal));
                search->start(map, query.start, query.goal, records ? &trace->log() : nullptr);
                // The window resumes in slices too.
                while (search->resume(records ? 5000 : Search::kUnlimited) == Status::Running)
                    trace->catchUp();
                if (records) trace->catchUp();
                const SearchResult result = search->result();
                lap.expanded += static_cast<double>(result.expanded);
                lap.totalCost += result.cost;
                lap.recordedBytes += static_cast<double>(trace->eventBytes());
            }
        });
        return lap;
    };
}

Racer interruptedRacer(const Course& course) {
    constexpr std::size_t kOtherData = std::size_t{4} << 20U;
    return
        [queries = course.queries, map = orThrow(PreparedMap::prepare(course.grid, course.options)),
         search = std::make_shared<Search>(),
         other = std::make_shared<std::vector<char>>(kOtherData)] {
            Lap lap;
            for (const Query query : queries) {
                for (std::size_t byte = 0; byte < kOtherData; byte += 64) ++(*other)[byte];
                const QueryOutcome outcome = timeQuery(*search, map, query);
                lap.seconds += outcome.seconds;
                lap.expanded += static_cast<double>(outcome.expanded);
                lap.totalCost += outcome.cost;
            }
            return lap;
        };
}

std::vector<Lap> race(const std::vector<Racer>& racers, int laps) {
    std::vector<Lap> best(racers.size());
    for (int turn = 0; turn < laps; ++turn) {
        for (std::size_t i = 0; i < racers.size(); ++i) {
            const std::clock_t began = std::clock();
            const Lap lap = racers[i]();
            const double used = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
            const double least = turn == 0 ? used : std::min(used, best[i].cpuSeconds);
            if (turn == 0 || lap.seconds < best[i].seconds) best[i] = lap;
            best[i].cpuSeconds = least;
        }
    }
    return best;
}

} // namespace pathscope::benchmark
