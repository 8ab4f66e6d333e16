#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::app {

/// Draws the lessons, each with a picture of its map. Returns the one that a click or the digit
/// `key` chose, or null.
const Lesson* drawGallery(Ui& ui, bool opening, int key);

} // namespace pathscope::app
