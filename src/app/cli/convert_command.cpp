#include "app/cli/commands.hpp"
#include "app/formats/code_file.hpp"
#include "app/formats/json.hpp"
#include "app/formats/levels/map_export.hpp"

#include "app/formats/sharing/shared_scene.hpp"
#include "app/formats/sharing/web_page.hpp"
#include "app/formats/world_rules.hpp"
#include "pathscope/workbench/detail/code_export/code_limits.hpp"
#include <algorithm>
#include <ostream>

namespace pathscope::app {

namespace {

/// Warns of the parts of the file's world that a map alone does not hold. Flags that were typed get
/// a warning of their own.
void warnOfLostWorld(const CommonArguments& common, const Scene& scene) {
    std::vector<std::string> lost;
    for (const Setting& setting : worldSettings(scene)) {
        const auto isTyped = [&](const Setting& typed) { return typed.name == setting.name; };
        if (std::ranges::any_of(common.overrides.settings, isTyped)) continue;
        if (setting.name != "edges")
            lost.push_back(formatFlags({setting}));
        else if (std::ssize(scene.options.edges) >
                 std::ranges::count(common.overrides.settings, "edge", &Setting::name))
            lost.push_back(countOf(scene.options.edges.size(), "edge"));
    }
    if (!lost.empty())
        common.warn(concat("this format holds only the map, and loses ", join(lost, " and "),
                           "; a .json scene keeps everything"));
}

Json convertedJson(const Scene& scene) {
    if (const Graph* graph = scene.grid.graph())
        return {{"nodes", graph->nodes().size()}, {"edges", graph->edges().size()}};
    return {{"width", scene.grid.width()},
            {"height", scene.grid.height()},
            {"offset", jsonCell(scene.offset)}};
}

/// Returns the text, and warns of what it lacks.
Result<std::string> textOfWork(const CommonArguments& common, const Result<SavedWork>& saved) {
    if (!saved) return saved.error();
    if (saved->leavesSearchesOut)
        common.warn("the trace is too large to go in whole, so its other searches are left out");
    return saved->text;
}

Result<std::string> packDocument(const CommonArguments& common, Document& document,
                                 std::size_t mostLetters, bool holdsArt) {
    chooseMissingEndpoints(document);
    SharedView shown{document.view};
    if (!shown.view && !document.trace) shown.view.emplace();
    if (shown.view) shown.view->holdsArt = holdsArt;
    return textOfWork(common, saveAsLetters(document.scene, shown, document.trace, mostLetters));
}

Result<ExitStatus> convertToLinkOrPage(const CommonArguments& common,
                                       const ConvertArguments& arguments, std::ostream& out) {
    const bool isLink = arguments.target == "link";
    const std::vector<Output> outputs = {{"convert", isLink ? FilePath() : arguments.target}};
    const WebPage page = WebPage::at(arguments.page);
    if (auto safe = checkOutputs(outputs, {&page.file, 1}); !safe) return safe.error();
    CommonArguments withArt = common;
    withArt.load.wantsArt = !isLink;
    auto document = loadInput(withArt, outputs);
    if (!document) return document.error();
    const auto packed =
        packDocument(common, *document, isLink ? page.lettersInLink() : SIZE_MAX, !isLink);
    if (!packed) return errorInFile(common.files.front(), packed.error());
    const auto text = isLink ? page.linkTo(*packed) : page.copyWith(*packed);
    if (!text) return text.error();
    if (isLink)
        out << *text << '\n';
    else if (auto written = writeFile(arguments.target, *text); !written)
        return errorInFile(arguments.target, written.error());
    return ExitStatus::Done;
}

Result<ExitStatus> convertToCode(const CommonArguments& common, const ConvertArguments& arguments,
                                 const Scene& scene) {
    if (const auto left = common.memory.besideTables(scene.grid, scene.options); !left)
        return errorInFile(common.files.front(), left.error());
    const auto map = prepare(scene.grid, scene.options);
    if (!map) return map.error();
    const CodeScope scope = arguments.isComplete ? CodeScope::Pathfinder : CodeScope::Heuristic;
    if (const auto saved = saveCode(arguments.target, **map, scope); !saved) return saved.error();
    if (const std::string caveat = codeCaveat(**map, *languageOf(arguments.target), scope);
        !caveat.empty())
        common.warn(caveat);
    return ExitStatus::Done;
}

} // namespace

Result<ExitStatus> runConvert(const CommonArguments& common, const ConvertArguments& arguments,
                              std::ostream& out) {
    if (arguments.makesLinkOrPage()) return convertToLinkOrPage(common, arguments, out);
    const FilePath& target = arguments.target;
    auto document = loadInput(common, {{"convert", target == "-" ? FilePath() : target}});
    if (!document) return document.error();
    const Scene& scene = document->scene;
    if (languageOf(target)) return convertToCode(common, arguments, scene);
    const std::string_view textFormat = scene.grid.graph() != nullptr ? kGraphExtension : ".txt";
    const std::string extension =
        target == "-" ? std::string(textFormat) : exportExtensionOf(target);
    if (extension == ".json") chooseMissingEndpoints(*document);
    const auto bytes =
        extension == ".json"
            ? textOfWork(common, saveAsSceneFile(scene, document->view.value_or(SavedView{}),
                                                 document->trace))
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
        out << jsonText(convertedJson(scene)) << '\n';
    if (extension != ".json") warnOfLostWorld(common, scene);
    return ExitStatus::Done;
}

} // namespace pathscope::app
