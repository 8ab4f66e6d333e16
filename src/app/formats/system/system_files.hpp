// What each operating system does its own way with files. The folders beside this file have the
// code.
#pragma once

#include "app/formats/system/file_path.hpp"

#include <cstdint>
#include <cstdio>
#include <memory>

namespace pathscope::app {

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

enum class FileAccess : std::uint8_t {
    Read,
    Write,
    /// Fails if the file exists.
    Create,
    /// Fails while anyone else has it locked. The system lets go however the process ends.
    Lock
};

/// Returns null on failure, with the reason in errno.
OpenFile openFile(const FilePath& path, FileAccess access);
bool flushToDisk(std::FILE* file);
bool errorsGoToTerminal();

/// The folder in which the system keeps programs' state for this user. Empty if it names none.
FilePath userStateFolder();
/// The folder of the running program. Empty if the system does not say.
FilePath programFolder();

/// Where to look for a file that a level in `folder` names, such as its tileset.
FilePath referredFile(const FilePath& folder, std::string_view name);
/// What messages call a file.
std::string shownPath(const FilePath& path);

} // namespace pathscope::app
