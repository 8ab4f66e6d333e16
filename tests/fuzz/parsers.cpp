// One libFuzzer target for each parser. The build defines kFuzzTarget for each.

#include "app/formats/formula.hpp"
#include "app/formats/levels/image_map.hpp"
#include "app/formats/levels/ldtk.hpp"
#include "app/formats/levels/movingai_map.hpp"
#include "app/formats/levels/scenario.hpp"
#include "app/formats/levels/tiled/tiled_level.hpp"
#include "app/formats/scene_file.hpp"
#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/analysis/detail/audit/audit.hpp"
#include "pathscope/grid/detail/text/text_level.hpp"

#include "app/formats/levels/graph_json.hpp"
#include "app/formats/levels/obj_navmesh.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include <cstdlib>

namespace pathscope::app {

extern const char* const kFuzzTarget;

namespace {

/// What a file refers to is looked for here, so that no input reads the machine's files.
const char* const kNoFolder = "/nonexistent";

bool namesAnotherFile(std::string_view text) {
    return std::ranges::any_of(std::array{"\"/", "'/", "..", "&#", "\\"}, [&](const char* part) {
        return text.find(part) != std::string_view::npos;
    });
}

/// A scene that opens must save, and open again as the same.
void fuzzScene(std::string_view text) {
    auto parsed = parseWithGraph(text);
    const auto first = parsed ? readSceneFile(*std::move(parsed)) : parsed.error();
    if (!first) return;
    const std::string saved = *writeSceneFile(first->scene, *first->view);
    const auto second = readSceneFile(*parseWithGraph(saved));
    if (!second || second->scene.grid != first->scene.grid ||
        second->scene.goal != first->scene.goal)
        std::abort();
}

Result<Graph> streamedGraph(std::string_view text) {
    auto parsed = parseWithGraph(text);
    return parsed ? std::move(parsed->graph).finish(parsed->json) : parsed.error();
}

/// A graph that opens must save, and both readers must open that as the same.
void fuzzGraph(std::string_view text) {
    const auto first = streamedGraph(text);
    if (!first) return;
    const std::string saved = *writeGraphFile(*first);
    for (const Result<Graph>& second : {streamedGraph(saved), readGraph(*parseJson(saved))})
        if (!second || *second != *first) std::abort();
}

void fuzzTrace(std::string_view text) {
    const auto trace = readTrace(text);
    if (!trace) return;
    for (const SharedRecording& search : trace->searches()) {
        static_cast<void>(Auditor().audit(*search, Progress{}));
        Trace replayed;
        replay(*search, replayed);
        for (Step step = 1; step <= replayed.steps(); ++step)
            replayed.chainOf(replayed.takenEntry(step), step, replayed.openCount(step));
    }
}

/// Whatever shape a mesh has, its path can be pulled, and a shorter corridor is shorter.
void fuzzNavmesh(std::string_view text) {
    LoadOptions options;
    options.navmesh.join = text.size() % 3 == 0 ? NavmeshJoin::Godot : NavmeshJoin::Sides;
    options.navmesh.nodes = text.size() % 2 == 0 ? NavmeshNodes::Centers : NavmeshNodes::Edges;
    Reading reading;
    const auto grid = readObjNavmesh(text, options, reading);
    if (!grid) return;
    Progress progress;
    const Query query{{}, Graph::cellOf(grid->graph()->nodes().size() - 1)};
    const auto diagnosis = diagnose(*grid, {}, query, progress);
    if (diagnosis && diagnosis->mesh && diagnosis->mesh->shorter &&
        diagnosis->mesh->shorter->length >= diagnosis->mesh->pulled.length)
        std::abort();
}

void fuzzFormula(std::string_view text) {
    const auto formula = readFormula(text);
    if (!formula) return;
    (*formula)({});
    static_cast<void>(translateFormula(text, Language::Cpp));
}

void fuzz(std::string_view target, std::string_view text) {
    Reading reading;
    if (target == "text")
        static_cast<void>(readTextLevel(text, {.width = text.size() % 4 == 0 ? 3 : 0}, true));
    else if (target == "trace")
        fuzzTrace(text);
    else if (target == "formula")
        fuzzFormula(text);
    else if (target == "obj")
        fuzzNavmesh(text);
    else if (target == "movingai")
        static_cast<void>(readMovingAiMap(text));
    else if (target == "scenario")
        static_cast<void>(readScenario(text));
    else if (target == "image" && isImage(text))
        static_cast<void>(readImageMap(text, {}, reading));
    else if (target == "tmx" && !namesAnotherFile(text))
        static_cast<void>(readTmx(text, kNoFolder, {}, reading));
    else if (target == "scene")
        fuzzScene(text);
    else if (target == "graph")
        fuzzGraph(text);
    else if (const auto json = parseJson(text);
             json && target == "tiled_json" && !namesAnotherFile(text))
        static_cast<void>(readTiledJson(*json, kNoFolder, {}, reading));
    else if (json && target == "ldtk" && !namesAnotherFile(text))
        static_cast<void>(readLdtk(*json, kNoFolder, {}, reading));
}

} // namespace

} // namespace pathscope::app

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    pathscope::app::fuzz(pathscope::app::kFuzzTarget, {reinterpret_cast<const char*>(data), size});
    return 0;
}
