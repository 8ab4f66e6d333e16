#pragma once

#include "app/formats/file_io.hpp"

#include <functional>

namespace pathscope::app {

/// Where files come from and go. What is left empty, the window does by itself.
struct SystemServices {
    /// A browser has no folders: files are dropped or picked, and what is written is downloaded.
    bool isBrowser = false;
    /// Whether the user can have a program of theirs checked.
    bool runsPrograms = false;
    /// Where the recent files, the preferences and the drafts are kept.
    FilePath stateFolder = {};
    /// Returns an empty path if the user cancels, or if the files will arrive as a drop.
    std::function<FilePath(const FilePath& folder)> askToOpen = {};
    /// Returns an empty path if the user cancels. It has asked before a file is replaced.
    std::function<FilePath(std::string_view title, const FilePath& suggestion)> askToSave = {};
    std::function<std::string()> readClipboard = {};
};

/// Those of the system that the program was built for.
SystemServices systemServices();

} // namespace pathscope::app
