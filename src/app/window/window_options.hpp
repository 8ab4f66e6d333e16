#pragma once

#include "app/formats/document.hpp"
#include "pathscope/analysis/detail/memory_budget.hpp"
#include "pathscope/overlay/detail/view_state.hpp"
#include "pathscope/workbench/detail/coloring.hpp"
#include "pathscope/workbench/detail/playback/speed.hpp"

#include <functional>

namespace pathscope::app {

struct WindowSize {
    int width = 0;
    int height = 0;
};

/// The view's switches, by the names that --show takes.
inline constexpr std::array<std::pair<std::string_view, bool ViewState::*>, 6> kViewSwitches = {
    {{"labels", &ViewState::showLabels},
     {"arrows", &ViewState::showArrows},
     {"shortest", &ViewState::showShortest},
     {"smoothed", &ViewState::showSmoothed},
     {"pseudocode", &ViewState::showsPseudocode},
     {"tree", &ViewState::showsTree}}};

class MainWindow;

struct WindowOptions {
    /// Empty for a built-in scene.
    FilePath file;
    std::string lesson;
    LoadOptions load;
    Overrides overrides;
    MemoryBudget memory;

    bool play = false;
    bool follow = false;
    std::optional<Speed> speed;
    std::optional<double> frameBudget;
    std::optional<Step> step;
    std::optional<Coloring> coloring;
    std::optional<Camera> camera;
    std::optional<std::vector<bool ViewState::*>> shown;
    bool present = false;
    bool tune = false;
    std::optional<bool> isLight;
    std::optional<float> scale;
    std::optional<float> artShare;
    std::optional<WindowSize> size;
    std::optional<std::uint64_t> frames;
    FilePath screenshot;
    FilePath gif;
    bool json = false;
    bool describeInterface = false;
    /// Called once the file is read and before the window opens. An error keeps it from opening.
    std::function<Result<void>(const Document&, const Reading&)> checkInput;

    /// Called just before the first frame.
    std::function<void(MainWindow&)> onOpen;
    /// The web page's file or address. Empty looks beside the program.
    std::string page;

    /// Whether a script runs the window, so that nobody is there to answer a question.
    bool isScripted() const { return frames || !screenshot.empty() || !gif.empty(); }
};

} // namespace pathscope::app
