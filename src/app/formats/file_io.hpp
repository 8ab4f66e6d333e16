#pragma once

#include "app/formats/app_namespace.hpp"

#include <filesystem>

namespace pathscope::app {

using FilePath = std::filesystem::path;

inline constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{256} << 20U;

/// "level.txt: line 3: ..."
Error errorInFile(const FilePath& path, const Error& cause);
/// In lower case, with the dot.
std::string extensionOf(const FilePath& path);

/// The errors here do not name the file; callers add that with errorInFile.
Result<std::string> readFile(const FilePath& path);
/// The bytes as UTF-8 text, without a byte-order mark.
Result<std::string_view> asText(std::string_view bytes);
/// The text of a file that another file names. Only a plain file is read, never a device or a pipe.
Result<std::string> readReferencedFile(const FilePath& path);
/// Writes beside the file and renames, so that a failure at any point leaves the old file whole.
Result<void> writeFile(const FilePath& path, std::string_view bytes);

} // namespace pathscope::app
