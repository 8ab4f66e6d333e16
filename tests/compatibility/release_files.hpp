#pragma once

#include "support/program.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pathscope::test {

/// A copy of the files that a release read and wrote. It is the working folder while it lives.
class ReleaseFiles : public ScratchFolder {
public:
    explicit ReleaseFiles(std::string_view release = "0.1.0") {
        std::filesystem::copy(testData(concat("release-", release)), path());
        std::filesystem::current_path(path());
    }
    ~ReleaseFiles() { std::filesystem::current_path(previousFolder_); }

    std::vector<Json> readJsonLines(std::string_view name) const {
        const std::string text = read(name);
        std::vector<Json> lines;
        for (const std::string_view line : split(text, "\n")) lines.push_back(Json::parse(line));
        REQUIRE(!lines.empty());
        return lines;
    }

private:
    FilePath previousFolder_ = std::filesystem::current_path();
};

} // namespace pathscope::test
