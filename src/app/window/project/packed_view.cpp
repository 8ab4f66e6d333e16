#include "app/window/project/packed_view.hpp"

#include "app/formats/sharing/shared_scene.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"

namespace pathscope::app {

namespace {

Result<std::string> packWholeTrace(const Project& project, const Ui& ui, const SharedView& shown,
                                   std::size_t mostLetters) {
    const auto& items = ui.bench.searches().items();
    const auto item =
        std::ranges::find(items, ui.scene().recording, &RecordedSearches::Item::search);
    Result<std::string> text = std::string();
    auto number = static_cast<std::size_t>(item != items.end() ? item - items.begin() : 0);
    if (ui.bench.session().isStreamed()) {
        text = readTraceToShare(project.source().path);
        const auto& opened = ui.view.session.opened;
        number = static_cast<std::size_t>(opened          ? opened->number
                                          : items.empty() ? 0
                                                          : items.front().number);
    } else {
        TraceWriter writer;
        for (const auto& listed : items) writer.append(*text, *listed.search);
    }
    // A trace does not shrink to less than this, so the time to compress it can be spared.
    constexpr std::size_t kBestShrinking = 40;
    if (!text || text->empty() || text->size() / kBestShrinking > mostLetters) return Error{};
    return packTrace(*text, number, ui.scene(), shown);
}

} // namespace

Result<PackedView> packView(const Project& project, const Ui& ui, std::size_t mostLetters,
                            bool keepsUnsavedMark) {
    const Scene& scene = ui.scene();
    SharedView shown{project.currentView(mostLetters == SIZE_MAX && !keepsUnsavedMark),
                     ui.view.isPresenting, ui.showsSession(),
                     keepsUnsavedMark && project.hasUnsavedEdits()};
    const bool showsTrace = scene.recording || (shown.showsSession && !shown.isUnsaved);
    if (showsTrace)
        if (auto whole = packWholeTrace(project, ui, shown, mostLetters);
            whole && whole->size() <= mostLetters)
            return PackedView{*std::move(whole)};
    shown.showsSession = false;
    auto letters = scene.recording ? packTrace(traceText(*scene.recording), 0, scene, shown)
                                   : packScene(scene, shown);
    if (!letters) return letters.error();
    return PackedView{*std::move(letters), showsTrace && (ui.bench.session().isStreamed() ||
                                                          ui.bench.searches().items().size() > 1)};
}

} // namespace pathscope::app
