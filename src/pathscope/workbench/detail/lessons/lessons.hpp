#pragma once

#include "pathscope/workbench/detail/scene/scene.hpp"

#include <array>
#include <optional>
#include <span>

namespace pathscope::detail {

/// A caption, and the step that it is about. lessons_test.cpp holds each against its run.
struct Caption {
    Step step = 0;
    const char* text = nullptr;
};

/// No caption has more letters than this, so that a panel can keep room for any.
inline constexpr std::size_t kLongestCaption = 150;

struct LessonPane {
    /// A comparison's flags apply over those of the first pane.
    const char* flags = nullptr;
    /// Without a title, a pane is named by the options in which it differs.
    const char* title = nullptr;
};

/// The change that a lesson invites at its end: another goal, or other options in one pane.
struct Experiment {
    /// The invitation, at step 0, and what comes of it, at the last step.
    std::array<Caption, 2> captions;
    std::optional<Cell> goal = {};
    std::size_t pane = 0;
    LessonPane changedPane = {};
};

/// A scene that shows one idea, with the comparison set up.
struct Lesson {
    /// The name that --lesson takes.
    std::string_view name;
    const char* title;
    /// Makes the map and the query, with any rules that belong to the map.
    Scene (*setting)();
    /// In these two, the entries that are not needed stay null.
    std::array<LessonPane, 3> panes;
    /// From step 0 to the last step.
    std::array<Caption, 7> captions;
    Experiment experiment;

    Scene make(LessonStage stage = LessonStage::Captions) const;
    const LessonPane& paneAt(std::size_t index, LessonStage stage) const;
};

/// A lesson's number is its place here, from 0.
std::span<const Lesson> lessons();

/// The stage of its lesson that a scene equals, as after the user has made the experiment by hand.
LessonStage stageReached(const Scene& scene);
/// Empty unless the scene is a lesson or its experiment, and the user has not changed it.
std::span<const Caption> captionsOf(const SceneSetup& scene);
/// The position of the last caption that does not come after this step.
std::size_t captionIndexAt(std::span<const Caption> captions, Step step);
/// The step of the first caption after this one, or kNever.
Step nextCaptionStep(std::span<const Caption> captions, Step step);
/// The speed at which a scene plays at this step, until the user chooses one. From one caption to
/// the next takes a few seconds, however many steps lie between them.
Speed paceAt(const SceneSetup& scene, Step step);

} // namespace pathscope::detail
