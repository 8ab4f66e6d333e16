#include "app/formats/system/system_files.hpp"

namespace pathscope::app {

// A browser gives the names of dropped files without their folders.
FilePath referredFile(const FilePath& folder, std::string_view name) {
    return folder / name.substr(name.find_last_of("/\\") + 1);
}

} // namespace pathscope::app
