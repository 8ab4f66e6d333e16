#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pathscope::app {

/// A path whose text is UTF-8 on every system. On Windows, a std::filesystem::path reads and writes
/// a std::string in some other encoding.
class FilePath : public std::filesystem::path {
public:
    FilePath() = default;
    FilePath(std::filesystem::path native) : std::filesystem::path(std::move(native)) {}
    FilePath(std::string_view text);
    FilePath(const std::string& text) : FilePath(std::string_view(text)) {}
    FilePath(const char* text) : FilePath(std::string_view(text)) {}

    std::string string() const;
    FilePath filename() const { return base().filename(); }
    FilePath stem() const { return base().stem(); }
    FilePath extension() const { return base().extension(); }
    FilePath parent_path() const { return base().parent_path(); }
    friend FilePath operator/(const FilePath& folder, const FilePath& name) {
        return folder.base() / name.base();
    }

    /// File streams take only the standard type.
    const std::filesystem::path& base() const { return *this; }
};

} // namespace pathscope::app
