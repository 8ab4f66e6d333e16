#include "app/window/project/draft_writer.hpp"

#include "app/formats/sharing/shared_scene.hpp"

namespace pathscope::app {

DraftWriter::~DraftWriter() {
    job_.clear();
    if (isUnwanted_) state_.removeDraft();
}

void DraftWriter::start(const Workbench& bench, const SavedView& view) {
    constexpr std::size_t kCellsWithinAFrame = std::size_t{512} * 512;
    began_ = Deadline::Clock::now();
    job_.start([&bench, view, path = state_.claimDraft()](Progress& progress) -> Result<void> {
        // After a change in the meantime, the next draft is due anyway.
        const std::optional<Scene> scene = bench.copyOfScene();
        if (!scene) return {};
        const auto saved = saveAsSceneFile(*scene, view, {});
        if (progress.isCanceled()) return {};
        const auto written = saved ? writeFile(path, saved->text) : saved.error();
        return written ? written : errorInFile(path, written.error());
    });
    if (bench.scene().grid.data().size() <= kCellsWithinAFrame) job_.poll(std::chrono::minutes(1));
}

std::optional<Error> DraftWriter::poll() {
    job_.poll({});
    if (job_.result() == nullptr) return std::nullopt;
    const Result<void> written = *job_.result();
    job_.clear();
    if (std::exchange(isUnwanted_, false)) state_.removeDraft();
    next_ = Deadline::in(std::max(std::chrono::milliseconds(500),
                                  20 * std::chrono::duration_cast<std::chrono::milliseconds>(
                                           Deadline::Clock::now() - began_)));
    return written ? std::nullopt : std::optional(written.error());
}

void DraftWriter::remove() {
    isUnwanted_ = job_.wasStarted();
    if (!isUnwanted_) state_.removeDraft();
}

} // namespace pathscope::app
