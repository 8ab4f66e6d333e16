#pragma once

#include "pathscope/search/search.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

namespace pathscope::detail {

/// Threads that each keep a search of their own from one batch to the next.
class SearchPool {
public:
    explicit SearchPool(unsigned threads) : searches_(std::max(threads, 1U)) {}

    /// Hands out the indexes in order to work(index, search), until one call returns false.
    template <class Job> void forEach(std::size_t count, const Job& work) {
        std::atomic<std::size_t> next = 0;
        const auto serve = [&](std::size_t member) {
            for (std::size_t index = next++; index < count; index = next++)
                if (!work(index, searches_[member])) next = count;
        };
        std::vector<std::thread> helpers;
        while (helpers.size() + 1 < std::min(searches_.size(), count))
            helpers.emplace_back(serve, helpers.size() + 1);
        serve(0);
        for (std::thread& helper : helpers) helper.join();
    }

private:
    std::vector<Search> searches_;
};

} // namespace pathscope::detail
