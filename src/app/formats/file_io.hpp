#pragma once

#include "app/formats/app_namespace.hpp"
#include "app/formats/system/system_files.hpp"

#include <span>

namespace pathscope::app {

/// A browser's addresses have 32 bits, so it gets a lower limit.
inline constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{sizeof(void*) > 4 ? 256 : 64} << 20U;

/// Puts the file's name before a message: "level.txt: line 3: ...".
Error errorInFile(const FilePath& path, const Error& cause);
/// The extension in lower case, with its dot.
std::string extensionOf(const FilePath& path);

/// Errors from here on do not name the file; callers add the name with errorInFile.
Result<std::string> readFile(const FilePath& path);
/// Refuses binary data, and drops a byte order mark. UTF-16 goes through a TextDecoder first.
Result<std::string_view> asText(std::string_view bytes);
Result<std::string> readTextFile(const FilePath& path);
/// The text of a file that another file names. Only a plain file is read, never a device or a pipe.
Result<std::string> readReferencedFile(const FilePath& path);
/// Fails if the path is a folder, is read-only or is in a folder that does not exist.
Result<void> checkWritable(const FilePath& path);
/// A failure at any point leaves the old file whole, and no temporary file behind.
Result<void> writeFile(const FilePath& path, std::string_view bytes);

struct FileContents {
    FilePath path;
    std::string bytes;
};

/// Writes all of the files or none of them. Unlike the errors above, this one names the file.
Result<void> writeFiles(std::span<const FileContents> files);

/// Whether writing to one path would change the other, through any spelling or link. The files need
/// not exist yet. Devices and pipes never count, since they hold nothing to lose.
bool isSameFile(const FilePath& a, const FilePath& b);

} // namespace pathscope::app
