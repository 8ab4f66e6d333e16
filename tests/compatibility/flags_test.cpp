#include "compatibility/release_files.hpp"

#include <iomanip>
#include <sstream>

namespace pathscope::test {

TEST_SUITE_BEGIN("compatibility");

namespace {

/// Cuts a command line at its spaces, except for those in double quotes.
std::vector<std::string> wordsOfCommand(const std::string& line) {
    std::istringstream stream(line);
    std::vector<std::string> words;
    for (std::string word; stream >> std::quoted(word);) words.push_back(word);
    return words;
}

/// Turns "solve --moves {8|4}" into "solve --moves 8" and "solve --moves 4".
std::vector<std::string> expandAlternatives(std::string_view pattern) {
    std::vector<std::string> lines;
    for (std::vector pending{std::string(pattern)}; !pending.empty();) {
        const std::string line = std::move(pending.back());
        pending.pop_back();
        const std::size_t open = line.find('{');
        const std::size_t close = line.find('}');
        if (open == std::string::npos) {
            lines.push_back(line);
            continue;
        }
        for (const auto choice :
             split(std::string_view(line).substr(open + 1, close - open - 1), "|"))
            pending.push_back(concat(line.substr(0, open), choice, line.substr(close + 1)));
    }
    return lines;
}

/// Returns the command lines that a file lists. flags.txt explains the format.
std::vector<std::string> listedCommands(const std::string& text) {
    std::vector<std::string> commands;
    std::string_view prefix;
    for (const std::string_view line : split(text, "\n")) {
        if (line.starts_with('#')) continue;
        if (!line.starts_with(' ')) {
            prefix = line;
            continue;
        }
        for (std::string& command : expandAlternatives(concat(prefix, line)))
            commands.push_back(std::move(command));
    }
    REQUIRE(!commands.empty());
    return commands;
}

} // namespace

TEST_CASE("every command accepts its released flags and values") {
    const ReleaseFiles files;
    for (const std::string& command : listedCommands(files.read("flags.txt"))) {
        const Outcome outcome = runProgram(wordsOfCommand(command));
        CHECK_MESSAGE(outcome.status != 2, command, "\n", outcome.errors);
    }
}

TEST_CASE("the window accepts its released flags and values") {
    const ReleaseFiles files;
    // The flags are checked before the window opens, so only good ones lead to this message.
    const auto getsAsFarAsDisplay = [&](const std::string& flags) {
        return contains(files
                            .run(concat("XDG_STATE_HOME=$PWD DISPLAY= WAYLAND_DISPLAY= ",
                                        shellWord(PATHSCOPE_PROGRAM), ' ', flags))
                            .errors,
                        "no display");
    };
    for (const std::string& flags : listedCommands(files.read("window-flags.txt")))
        CHECK_MESSAGE(getsAsFarAsDisplay(flags), flags);
    for (const char* flags : {"--unknown", "--color-by unknown", "--lesson unknown",
                              "--show unknown", "--speed unknown", "--ties unknown"})
        CHECK_MESSAGE(!getsAsFarAsDisplay(flags), std::string(flags));
}

TEST_SUITE_END();

} // namespace pathscope::test
