#include "app/cli/commands.hpp"

namespace pathscope::app {

Result<Document> loadQuery(const CommonArguments& common) {
    const std::string& file = common.files.front();
    auto document = loadDocument(file, common.load);
    if (!document) return document;
    if (auto applied = applyOverrides(*document, common.overrides); !applied)
        return applied.error();
    if (!document->hasStart)
        return errorInFile(file, {"the file has no start; give one with --start x,y"});
    if (!document->hasGoal)
        return errorInFile(file, {"the file has no goal; give one with --goal x,y"});
    return document;
}

} // namespace pathscope::app
