#include "app/check/process/child_process.hpp"

namespace pathscope::app {

Result<std::unique_ptr<ChildProcess>>
ChildProcess::start(std::span<const std::string> /*command*/) {
    return Error{"a web page cannot start programs"};
}

} // namespace pathscope::app
