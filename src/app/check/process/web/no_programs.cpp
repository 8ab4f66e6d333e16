#include "app/check/process/check_program.hpp"
#include "app/check/process/child_process.hpp"

namespace pathscope::app {
namespace {

constexpr const char* kNoPrograms = "a web page cannot start programs";

} // namespace

Result<std::unique_ptr<ChildProcess>>
ChildProcess::start(std::span<const std::string> /*command*/) {
    return Error{kNoPrograms};
}

Result<CheckResult> checkProgram(const std::vector<std::string>& /*command*/,
                                 const CheckOptions& /*options*/, Progress& /*progress*/) {
    return Error{kNoPrograms};
}

} // namespace pathscope::app
