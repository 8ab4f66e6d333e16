#include "app/formats/system/system_files.hpp"

#include <algorithm>

namespace pathscope::app {

FilePath referredFile(const FilePath& folder, std::string_view name) {
    std::string relative(name);
    std::ranges::replace(relative, '\\', '/');
    return folder / relative;
}

std::string shownPath(const FilePath& path) { return path.string(); }

} // namespace pathscope::app
