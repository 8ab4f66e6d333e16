#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::app {

/// The lessons, each with a picture of its map.
class Gallery {
public:
    void open() { opening_ = true; }
    /// Returns the lesson that was chosen, or null. `key` is the GLFW key of this frame, or 0: the
    /// arrows and Tab move among the lessons, and Enter, Space or a digit opens one.
    const Lesson* draw(Ui& ui, int key);

private:
    const Lesson* drawLessons(Ui& ui, int key);

    std::size_t focus_ = 0;
    bool opening_ = false;
};

} // namespace pathscope::app
