#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/base/result.hpp"
#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace pathscope::app {

/// What a child process has written, and whether it still runs.
struct ChildOutput {
    std::string output;
    std::string errors;
    /// Set once the process has ended and all of its output has been read: "exit status 3".
    std::optional<std::string> ending;
    bool endedWell = false;
};

/// Another program, with pipes to its three streams. It and the processes that it starts are killed
/// with this object, or when pathscope ends in any way. The folders beside this file have the code.
class ChildProcess {
public:
    /// The first word names the program, which is looked for in PATH. No shell reads the words.
    static Result<std::unique_ptr<ChildProcess>> start(std::span<const std::string> command);
    ChildProcess() = default;
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    virtual ~ChildProcess() = default;

    /// Queues text for its standard input.
    virtual void send(std::string_view text) = 0;
    virtual void closeInput() = 0;
    /// Writes what it can of the queue and reads what there is, waiting at most this long for
    /// either. A full pipe never blocks it.
    virtual ChildOutput exchange(std::chrono::milliseconds patience) = 0;
};

} // namespace pathscope::app
