#pragma once

#include "app/formats/app_namespace.hpp"
#include <span>
#include <string>

namespace pathscope::app {

/// The recorder for one language, as the program has it built in.
struct RecorderFile {
    const char* language;
    const char* name;
    std::span<const unsigned char> (*bytes)();
    /// A program that answers a check, the command that runs it, and what its function gets.
    const char* checkLines;
    const char* checkCommand;
    const char* checkArguments;

    std::string text() const;
    /// The lines that record a game: the first indented ones of the comment at the file's top.
    std::string recordingLines() const;
};

std::span<const RecorderFile> recorderFiles();

} // namespace pathscope::app
