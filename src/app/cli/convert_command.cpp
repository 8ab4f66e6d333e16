#include "app/cli/commands.hpp"
#include "app/formats/code_file.hpp"
#include "app/formats/json.hpp"
#include "app/formats/levels/map_export.hpp"
#include "app/formats/scene_file.hpp"

#include <ostream>

namespace pathscope::app {

Result<ExitStatus> runConvert(const CommonArguments& common, const FilePath& target,
                              std::ostream& out) {
    auto document = loadInput(common, {{"convert", target == "-" ? FilePath() : target}});
    if (!document) return document.error();
    const Scene& scene = document->scene;
    if (languageOf(target)) {
        const auto map = prepare(scene.grid, scene.options);
        const auto saved =
            map ? saveCode(target, **map) : errorInFile(common.files.front(), map.error());
        return saved ? Result(ExitStatus::Done) : saved.error();
    }
    const std::string extension = target == "-" ? ".txt" : extensionOf(target);
    if (extension == ".json") chooseMissingEndpoints(*document);
    const auto bytes =
        extension == ".json"
            ? writeSceneFile(scene, document->view.value_or(SavedView{}))
            : exportMap(scene.grid, extension,
                        document->hasStart ? std::optional(scene.start) : std::nullopt,
                        document->hasGoal ? std::optional(scene.goal) : std::nullopt);
    if (!bytes)
        return errorInFile(target == "-" ? FilePath(common.files.front()) : target, bytes.error());

    if (target == "-")
        out << *bytes;
    else if (auto written = writeFile(target, *bytes); !written)
        return errorInFile(target, written.error());
    else if (common.json)
        out << jsonText({{"width", scene.grid.width()},
                         {"height", scene.grid.height()},
                         {"offset", jsonCell(scene.offset)}})
            << '\n';
    return ExitStatus::Done;
}

} // namespace pathscope::app
