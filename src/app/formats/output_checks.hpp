#pragma once

#include "app/formats/file_io.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace pathscope::app {

/// A file that a command is about to write.
struct Output {
    /// What messages call it, such as "--trace".
    std::string_view role;
    /// Empty if it was not asked for.
    FilePath path;
};

/// Fails, naming the file, if an output is one of the inputs, is another output or cannot be
/// written.
Result<void> checkOutputs(const std::vector<Output>& outputs, std::span<const FilePath> inputs);

/// A side file is written beside an output under a name that the user did not choose, so it may
/// only be written where nothing is yet.
bool isNameTaken(const FilePath& sideFile);
/// The refusal to replace a side file. `contents` says what it should hold, and `output` is the
/// file whose name it follows.
Error sideFileIsInTheWay(const FilePath& sideFile, std::string_view contents,
                         const FilePath& output);

} // namespace pathscope::app
