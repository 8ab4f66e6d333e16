// The part of Ui that goes through the captions of a lesson, or of a session's tour.

#include "pathscope/overlay/detail/ui.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"

namespace pathscope::detail {

bool Ui::showsTour() const {
    return showsSession() && view.session.tour != nullptr && bench.searches().listing() != nullptr;
}

std::optional<CaptionPage> Ui::captionPage() const {
    if (showsTour()) {
        const Tour& tour = *view.session.tour;
        const std::size_t index = view.session.tourStop;
        return CaptionPage{tour.stops[index].caption,
                           index + 1 == tour.stops.size() ? tour.invitation : "", index,
                           tour.stops.size()};
    }
    const std::span<const Caption> captions = captionsOf(scene());
    if (captions.empty()) return std::nullopt;
    const std::size_t index = captionIndexAt(captions, bench.playback().cursor());
    if (scene().lessonStage == LessonStage::Experiment) return CaptionPage{captions[index].text};
    return CaptionPage{captions[index].text,
                       index + 1 == captions.size() ? scene().lesson->experiment.captions[0].text
                                                    : "",
                       index, captions.size()};
}

void Ui::nextCaption() {
    if (!captionPage() && scene().lesson == nullptr) return stepForward();
    post([this](Workbench& workbench) {
        if (!view.messageIsError) view.message.clear();
        if (showsTour()) return view.session.continueTour(*bench.searches().snapshot());
        Playback& playback = workbench.playback();
        const Step next = nextCaptionStep(captionsOf(scene()), playback.cursor());
        if (playback.isPlaying()) {
            playback.seek(next);
        } else if (next != kNever || !playback.isAtEnd()) {
            playback.play();
        } else if (scene().lessonStage == LessonStage::Captions) {
            workbench.setLessonStage(LessonStage::Experiment);
            playback.play();
        } else if (openLessonBeside) {
            openLessonBeside(1);
        }
    });
}

void Ui::previousCaption() {
    if (!captionPage()) return stepBack();
    post([this](Workbench& workbench) {
        if (showsTour())
            return view.session.showTourStop(*bench.searches().snapshot(),
                                             std::max<std::size_t>(view.session.tourStop, 1) - 1);
        const std::span<const Caption> captions = captionsOf(scene());
        if (captions.empty()) return;
        Playback& playback = workbench.playback();
        if (scene().lessonStage == LessonStage::Experiment) {
            workbench.setLessonStage(LessonStage::Captions);
            return playback.seek(kNever);
        }
        if (playback.cursor() == 0 && view.isPresenting && openLessonBeside)
            return openLessonBeside(-1);
        const Step before = std::max<Step>(playback.cursor(), 1) - 1;
        playback.seek(captions[captionIndexAt(captions, before)].step);
    });
}

std::string Ui::paneTitle(std::size_t runIndex) const {
    const char* own = captionsOf(scene()).empty()
                          ? nullptr
                          : scene().lesson->paneAt(runIndex, scene().lessonStage).title;
    return own != nullptr ? own : titleOf(bench.runs(), runIndex);
}

bool Ui::withholdsResults() const {
    return (bench.runs().size() > 1 || !captionsOf(scene()).empty()) &&
           !bench.playback().allEnded();
}

} // namespace pathscope::detail
