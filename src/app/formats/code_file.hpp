#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"

namespace pathscope::app {

/// The language that a file's extension stands for, if it is C++, C# or GDScript.
std::optional<Language> languageOf(const FilePath& path);
/// Writes the code and, for a heuristic alone, any landmark tables beside it: both or neither. A
/// different .landmarks file is never replaced. Returns the names of the files, for a message.
Result<std::string> saveCode(const FilePath& path, const Grid& grid, const SearchOptions& options,
                             CodeScope scope);

} // namespace pathscope::app
