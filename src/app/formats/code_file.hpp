#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"

namespace pathscope::app {

/// Nothing unless the name ends like a file of C++, C# or GDScript.
std::optional<Language> languageOf(const FilePath& path);
/// Writes the heuristic as code and, beside it, any landmark tables. Returns the files, in words.
Result<std::string> saveCode(const FilePath& path, const Prepared& map);

} // namespace pathscope::app
