#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"

namespace pathscope::app {

/// The language that a file's extension stands for, if it is C++, C# or GDScript.
std::optional<Language> languageOf(const FilePath& path);
/// Writes the heuristic as code and any landmark tables beside it: both or neither. A different
/// .landmarks file is never replaced. Returns the names of the files, for a message.
Result<std::string> saveCode(const FilePath& path, const Prepared& map);

} // namespace pathscope::app
