#include "app/formats/system/system_files.hpp"

namespace pathscope::app {

// A browser gives the names of dropped files without their folders.
FilePath referredFile(const FilePath& folder, std::string_view name) {
    return folder / name.substr(name.find_last_of("/\\") + 1);
}

// The folders are the page's own, and mean nothing to the user.
std::string shownPath(const FilePath& path) { return path.filename().string(); }

} // namespace pathscope::app
