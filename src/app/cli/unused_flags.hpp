#pragma once

#include "app/cli/commands.hpp"
#include "app/formats/document.hpp"

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace pathscope::app {

enum class Command : std::uint8_t {
    Window,
    Solve,
    Bench,
    Diagnose,
    Tune,
    Audit,
    Check,
    Profile,
    Convert
};

/// What matters about one map that was read, for telling which flags had an effect.
struct InputFacts {
    FileFormat format = FileFormat::None;
    bool ignoresWallNumber = false;
    /// Whether the file lists its own queries, as a scenario does.
    bool listsQueries = false;
    /// The options of the main search, then those of each comparison.
    std::vector<SearchOptions> searches;
    World world = {};
    TerrainSummary terrain = {};
};

InputFacts factsOf(const Document& document, const Reading& reading, const Overrides& overrides);

/// One run of the program: what was typed, and what was read.
struct Invocation {
    Command command = Command::Window;
    /// The flags that were typed, without their dashes, each with its group in --help.
    std::map<std::string, std::string, std::less<>> flags;
    ConvertArguments convert;
    std::vector<InputFacts> inputs;
    /// The level of --map, which takes the flags for reading and for tiles.
    std::optional<InputFacts> level = {};

    bool has(std::string_view flag) const { return flags.contains(flag); }
};

/// Whether the flag has an effect on this command with some input.
bool canUseFlag(Command command, std::string_view flag, std::string_view helpGroup);

/// A sentence for each flag that has no effect on any of the inputs, with the reason.
std::vector<std::string> unusedFlagWarnings(const Invocation& invocation);

} // namespace pathscope::app
