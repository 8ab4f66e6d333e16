#include "app/cli/commands.hpp"
#include "app/formats/traces/trace_level.hpp"

namespace pathscope::app {

std::vector<FilePath> CommonArguments::withLevelFiles(std::vector<FilePath> inputs) const {
    if (load.traceLevel)
        inputs.insert(inputs.end(), load.traceLevel->files.begin(), load.traceLevel->files.end());
    return inputs;
}

Result<Document> loadInput(const CommonArguments& common, const std::vector<Output>& outputs) {
    Reading reading;
    auto document = loadDocument(common.files.front(), common.load, &reading);
    if (!document) return document;
    if (auto safe = checkOutputs(outputs, reading.files); !safe) return safe.error();
    common.noteInput(*document, reading);
    if (auto applied = applyOverrides(*document, common.overrides); !applied)
        return applied.error();
    common.tellReading(document->scene, reading);
    return document;
}

Result<Document> loadQuery(const CommonArguments& common, const std::vector<Output>& outputs) {
    const std::string& file = common.files.front();
    auto document = loadInput(common, outputs);
    if (!document) return document;
    const std::string form = document->scene.world().placeholder();
    if (!document->hasStart)
        return errorInFile(file, {"the file has no start; give one with --start " + form});
    if (!document->hasGoal)
        return errorInFile(file, {"the file has no goal; give one with --goal " + form});
    return document;
}

} // namespace pathscope::app
