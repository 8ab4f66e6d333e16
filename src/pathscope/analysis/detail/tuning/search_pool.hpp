#pragma once

#include "pathscope/search/detail/spaces/true_costs.hpp"
#include "pathscope/search/search.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace pathscope::detail {

/// What one thread of a pool keeps from one query to the next.
struct PoolWorker {
    Search search;
    TrueCosts truth;
};

/// Runs batches of work on several threads.
class SearchPool {
public:
    explicit SearchPool(unsigned threads) : workers_(std::max(threads, 1U)) {}

    /// Hands out the indexes in order to work(index, worker), until one call returns false.
    template <class Job> void forEach(std::size_t count, const Job& work) {
        std::atomic<std::size_t> next = 0;
        const auto serve = [&](std::size_t member) {
            for (std::size_t index = next++; index < count; index = next++)
                if (!work(index, workers_[member])) next = count;
        };
        std::vector<std::thread> helpers;
        while (helpers.size() + 1 < std::min(workers_.size(), count))
            helpers.emplace_back(serve, helpers.size() + 1);
        serve(0);
        for (std::thread& helper : helpers) helper.join();
    }

private:
    std::vector<PoolWorker> workers_;
};

} // namespace pathscope::detail
