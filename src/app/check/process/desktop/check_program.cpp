#include "app/check/process/check_program.hpp"
#include "app/check/process/program_pathfinder.hpp"

namespace pathscope::app {

Result<CheckResult> checkProgram(const std::vector<std::string>& command,
                                 const CheckOptions& options, Progress& progress) {
    ProgramPathfinder program(command, kUsualTimeout, progress);
    return checkPathfinder(program, options, progress);
}

} // namespace pathscope::app
