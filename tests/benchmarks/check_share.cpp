#include "app/check/check.hpp"
#include "app/check/process/program_pathfinder.hpp"
#include "benchmarks/racer.hpp"

#include <ctime>
#include <fmt/format.h>

namespace pathscope::benchmark {

void measureCheck() {
    for (const auto& [name, file] : {std::pair("paths alone, all right", "/app/check/program.py"),
                                     {"with events, and a bug to shrink", "/examples/astar.py"}}) {
        Progress progress;
        app::ProgramPathfinder program({"python3", std::string(PATHSCOPE_TESTS_DIR) + file},
                                       app::kUsualTimeout, progress);
        // This clock leaves out the time of child processes.
        const std::clock_t began = std::clock();
        const app::CheckResult result = orThrow(app::checkPathfinder(program, {}, progress));
        fmt::print("check's own share of {} queries, {}: {:.2f} s\n", result.queries, name,
                   static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC);
    }
}

} // namespace pathscope::benchmark
