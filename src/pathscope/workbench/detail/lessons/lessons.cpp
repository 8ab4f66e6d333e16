#include "pathscope/workbench/detail/lessons/lessons.hpp"

#include <algorithm>
#include <cmath>

namespace pathscope::detail {

namespace {

/// A whole number of steps a second, and not so few that the search seems to stand still.
Speed speedToCover(Step steps, double seconds) {
    return {std::max(2.0, std::round(steps / seconds)), true};
}

bool hasSamePanes(const Scene& a, const Scene& b) {
    return differences(a.options, b.options).empty() &&
           std::ranges::equal(a.comparisons, b.comparisons,
                              [&](const Settings& ofA, const Settings& ofB) {
                                  const auto one = withSettings(a.options, ofA);
                                  const auto other = withSettings(b.options, ofB);
                                  return one && other && differences(*one, *other).empty();
                              });
}

} // namespace

const LessonPane& Lesson::paneAt(std::size_t index, LessonStage stage) const {
    const bool isChanged = stage == LessonStage::Experiment && index == experiment.pane &&
                           experiment.changedPane.flags != nullptr;
    return isChanged ? experiment.changedPane : panes[index];
}

Scene Lesson::make(LessonStage stage) const {
    Scene scene = setting();
    scene.name = title;
    scene.options = *withSettings(scene.options, *parseFlags(paneAt(0, stage).flags));
    scene.comparisons.clear();
    for (std::size_t index = 1; index < panes.size() && panes[index].flags != nullptr; ++index)
        scene.comparisons.push_back(*parseFlags(paneAt(index, stage).flags));
    if (stage == LessonStage::Experiment) scene.goal = experiment.goal.value_or(scene.goal);
    scene.lesson = this;
    scene.lessonStage = stage;
    constexpr double kSecondsInAll = 8;
    scene.pace = speedToCover(captionsOf(scene).back().step, kSecondsInAll);
    return scene;
}

LessonStage stageReached(const Scene& scene) {
    if (scene.lesson == nullptr) return LessonStage::Changed;
    for (const LessonStage stage : {LessonStage::Captions, LessonStage::Experiment}) {
        const Scene made = scene.lesson->make(stage);
        if (made.start == scene.start && made.goal == scene.goal && made.grid == scene.grid &&
            hasSamePanes(made, scene))
            return stage;
    }
    return LessonStage::Changed;
}

std::span<const Caption> captionsOf(const SceneSetup& scene) {
    if (scene.lesson == nullptr || scene.lessonStage == LessonStage::Changed) return {};
    if (scene.lessonStage == LessonStage::Experiment) return scene.lesson->experiment.captions;
    const auto& all = scene.lesson->captions;
    return {all.begin(), std::ranges::find(all, nullptr, &Caption::text)};
}

std::size_t captionIndexAt(std::span<const Caption> captions, Step step) {
    const auto next = std::ranges::upper_bound(captions, step, {}, &Caption::step);
    return static_cast<std::size_t>(next - captions.begin()) - 1;
}

Step nextCaptionStep(std::span<const Caption> captions, Step step) {
    const auto next = std::ranges::upper_bound(captions, step, {}, &Caption::step);
    return next == captions.end() ? kNever : next->step;
}

Speed paceAt(const SceneSetup& scene, Step step) {
    const std::span<const Caption> captions = captionsOf(scene);
    if (captions.empty()) return scene.pace;
    constexpr double kSecondsBetweenCaptions = 4;
    const std::size_t from = std::min(captionIndexAt(captions, step), captions.size() - 2);
    return speedToCover(captions[from + 1].step - captions[from].step, kSecondsBetweenCaptions);
}

} // namespace pathscope::detail
