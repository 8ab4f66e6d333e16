#include "app/window/gif_recording.hpp"

#include "app/formats/pictures/gif_writer.hpp"

namespace pathscope::app {

namespace {

constexpr Step kMostFrames = 50;
// In hundredths of a second.
constexpr int kPlayingTime = 400;
constexpr int kLongestFrame = 50;
constexpr int kHoldingTime = 250;

Result<std::string> encodeSearch(Playback& playback, const DrawStill& drawStill) {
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

    const Step frames = std::min(length, kMostFrames);
    for (Step frame = 0; frame < frames; ++frame) {
        const auto picture = stillAt(static_cast<Step>(std::uint64_t{length} * frame / frames));
        if (!picture) return canceled;
        if (auto added =
                gif.add(*picture, std::min(kLongestFrame, kPlayingTime / static_cast<int>(frames)));
            !added)
            return added.error();
    }
    playback.seek(kNever);
    if (auto added = gif.add(*last, kHoldingTime); !added) return added.error();
    return gif.finish();
}

} // namespace

Result<void> recordGif(Session& session, const FilePath& path, const DrawStill& drawStill) {
    session.ui().view.message.clear();
    session.ui().view.substep.reset();
    const auto bytes = encodeSearch(session.bench().playback(), drawStill);
    if (const auto written = bytes ? writeFile(path, *bytes) : bytes.error(); !written)
        return errorInFile(path, written.error());
    return {};
}

} // namespace pathscope::app
