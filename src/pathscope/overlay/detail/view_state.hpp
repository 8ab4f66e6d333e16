#pragma once

#include "pathscope/overlay/detail/camera.hpp"

#include <optional>
#include <string>

namespace pathscope::detail {

enum class Tool : std::uint8_t { Inspect, Wall, Erase, Terrain };

/// What the user has chosen to see, as opposed to the scene itself.
struct ViewState {
    Camera camera;
    Tool tool = Tool::Inspect;
    float brushCost = 3;
    bool showLabels = true;
    bool showArrows = true;
    std::optional<Cell> hovered;

    /// What is wrong with the text in the field being typed in.
    std::string typingError;
    /// Shown over the map until it is dismissed.
    std::string message;
    bool messageIsError = false;

    void showError(std::string text) {
        message = std::move(text);
        messageIsError = true;
    }
    void showNote(std::string text) {
        message = std::move(text);
        messageIsError = false;
    }
};

} // namespace pathscope::detail
