#pragma once

#include "pathscope/trace/detail/trace.hpp"
#include "support/testing.hpp"

namespace pathscope::test {

/// A search of a scene, with its trace.
struct Recording {
    Trace trace;
    Search search;

    Recording(const Scene& scene, const PreparedMap& map) { start(scene, map); }
    explicit Recording(const Scene& scene) : Recording(scene, prepared(scene)) {}

    void start(const Scene& scene, const PreparedMap& map) {
        REQUIRE(trace.reset(traceHeader(map, scene.start, scene.goal)));
        search.start(map, scene.start, scene.goal, &trace.log());
        trace.catchUp();
    }
    Recording& resume(std::uint64_t budget = Search::kUnlimited) {
        search.resume(budget);
        trace.catchUp();
        return *this;
    }

    Path order() const {
        Path cells;
        for (Step step = 1; step <= trace.steps(); ++step) cells.push_back(trace.takenAt(step));
        return cells;
    }
    std::string events() const {
        std::string text = join(order(), " ");
        for (OpenId id = 0; id < trace.opensThrough(trace.steps()); ++id) {
            const Visit visit = trace.visit(id);
            text += concat('\n', visit.step, ' ', visit.cell, ' ', formatExact(visit.g), ' ',
                           formatExact(visit.h));
        }
        return concat(text, '\n', statusName(search.status()));
    }
};

} // namespace pathscope::test
