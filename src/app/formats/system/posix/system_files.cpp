#include "app/formats/system/system_files.hpp"

#include <array>
#include <cstdlib>
#include <sys/file.h>
#include <unistd.h>
#include <utility>

namespace pathscope::app {

FilePath::FilePath(std::string_view text) : std::filesystem::path(text) {}

std::string FilePath::string() const { return native(); }

OpenFile openFile(const FilePath& path, FileAccess access) {
    constexpr std::array kModes = {"rb", "wb", "wbx", "wb"};
    OpenFile file(std::fopen(path.c_str(), kModes[static_cast<std::size_t>(access)]));
    if (file && access == FileAccess::Lock && flock(fileno(file.get()), LOCK_EX | LOCK_NB) != 0)
        file.reset();
    return file;
}

bool flushToDisk(std::FILE* file) { return fsync(fileno(file)) == 0; }

bool errorsGoToTerminal() { return isatty(STDERR_FILENO) != 0; }

FilePath userStateFolder() {
    for (const auto& [variable, below] :
         {std::pair("XDG_STATE_HOME", ""), {"HOME", ".local/state"}})
        if (const char* value = std::getenv(variable); value != nullptr && *value != '\0')
            return FilePath(value) / below / "pathscope";
    return {};
}

FilePath programFolder() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

} // namespace pathscope::app
