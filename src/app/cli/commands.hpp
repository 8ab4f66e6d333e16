#pragma once

#include "app/window/window_options.hpp"

#include <iosfwd>

namespace pathscope::app {

enum class ExitStatus : std::uint8_t { Done = 0, AnswerIsNo = 1, BadInput = 2 };

/// What every command is given.
struct CommonArguments {
    std::vector<std::string> files;
    LoadOptions load;
    Overrides overrides;
    bool json = false;
};

struct SolveArguments {
    bool details = false;
};

Result<ExitStatus> runSolve(const CommonArguments& common, const SolveArguments& arguments,
                            std::ostream& out);

/// The one file with the flags applied. It is an error if that leaves no start or goal.
Result<Document> loadQuery(const CommonArguments& common);

/// The whole program. `arguments` does not include its name.
ExitStatus runCommandLine(std::vector<std::string> arguments, std::ostream& out,
                          std::ostream& errors);

} // namespace pathscope::app
