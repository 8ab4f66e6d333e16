#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"

namespace pathscope::app {

inline constexpr std::string_view kCodeExtensions = ".hpp, .cs, .gd, .js, .mjs or .py";

/// The language that a file's extension stands for, if any.
std::optional<Language> languageOf(const FilePath& path);
/// Writes the code and, for a heuristic alone, any landmark tables beside it: both or neither. A
/// different .landmarks file is never replaced. Returns the names of the files, for a message.
Result<std::string> saveCode(const FilePath& path, const Prepared& map, CodeScope scope);

} // namespace pathscope::app
