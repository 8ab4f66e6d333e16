#include "app/window/gif_recording.hpp"

#include "app/formats/pictures/gif_writer.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"
#include <set>

namespace pathscope::app {

namespace {

constexpr Step kMostFrames = 50;
// In hundredths of a second.
constexpr int kPlayingTime = 400;
constexpr int kLongestFrame = 50;
constexpr int kHoldingTime = 250;

/// Empty if none is on show.
std::string captionShown(const Ui& ui) {
    if (ui.view.isPresenting) return captionOf(ui);
    return std::string(ui.captionPage().value_or(CaptionPage{}).text);
}

/// A second to notice it, and then three words a second.
int readingTime(const std::string& caption) {
    return caption.empty() ? 0 : 100 + 33 * static_cast<int>(split(caption, " ").size());
}

/// Evenly spaced steps before the last, and those at which a lesson has a caption.
std::set<Step> stepsToShow(const Scene& scene, Step length) {
    std::set<Step> steps;
    const Step frames = std::min(length, kMostFrames);
    for (Step frame = 0; frame < frames; ++frame)
        steps.insert(static_cast<Step>(std::uint64_t{length} * frame / frames));
    for (const Caption& caption : captionsOf(scene))
        if (caption.step < length) steps.insert(caption.step);
    return steps;
}

Result<std::string> encodeSearch(MainWindow& window, const DrawStill& drawStill) {
    Playback& playback = window.bench().playback();
    const Error canceled{"the recording was canceled"};
    const auto stillAt = [&](Step step) {
        playback.seek(step);
        return drawStill();
    };
    // The end comes first, since it tells the length, and has the colors of the path.
    const auto last = stillAt(kNever);
    const Step length = playback.length();
    const auto middle = last ? stillAt(length / 2) : std::nullopt;
    if (!middle) return canceled;
    GifWriter gif(std::array{*last, *middle});

    const std::set<Step> steps = stepsToShow(window.bench().scene(), length);
    std::string caption;
    for (const Step step : steps) {
        const auto picture = stillAt(step);
        if (!picture) return canceled;
        int time = std::min(kLongestFrame, kPlayingTime / static_cast<int>(steps.size()));
        if (const std::string before = std::exchange(caption, captionShown(window.ui()));
            before != caption)
            time = std::max(time, readingTime(caption));
        if (auto added = gif.add(*picture, time); !added) return added.error();
    }
    playback.seek(kNever);
    if (auto added = gif.add(*last, std::max(kHoldingTime, readingTime(captionShown(window.ui()))));
        !added)
        return added.error();
    return gif.finish();
}

} // namespace

Result<void> recordGif(MainWindow& window, const FilePath& path, const DrawStill& drawStill) {
    window.ui().view.message.clear();
    window.ui().view.substep.reset();
    window.ui().view.holdsCaptions = true;
    const auto bytes = encodeSearch(window, drawStill);
    window.ui().view.holdsCaptions = false;
    if (const auto written = bytes ? writeFile(path, *bytes) : bytes.error(); !written)
        return errorInFile(path, written.error());
    return {};
}

} // namespace pathscope::app
