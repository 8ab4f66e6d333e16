#pragma once

#include "app/formats/document.hpp"

#include <set>

namespace pathscope::app {

/// The queries of a Moving AI .scen file that share a map.
struct ScenarioGroup {
    std::string mapName;
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::size_t firstLine = 0;
    std::vector<ListedQuery> queries;
};

inline bool isScenarioFile(const FilePath& path) { return extensionOf(path) == ".scen"; }
/// Consecutive queries on one map make a group.
Result<std::vector<ScenarioGroup>> readScenario(std::string_view text);
Result<std::vector<ScenarioGroup>> loadScenario(const FilePath& path);
/// Each map that the groups name and that can be found, once.
std::set<FilePath> mapsOfScenario(const FilePath& scenario, std::span<const ScenarioGroup> groups);
/// Loads the group's map, with its queries and Moving AI's movement rules.
Result<Document> loadScenarioMap(const FilePath& scenario, const ScenarioGroup& group,
                                 const LoadOptions& options, Reading& reading);

} // namespace pathscope::app
