#pragma once

#include "app/formats/pictures/picture.hpp"
#include "app/window/main_window.hpp"

namespace pathscope::app {

/// Draws until the picture stands still, and returns it. Nothing if the user has given up.
using DrawStill = std::function<std::optional<Picture>()>;

/// Records the searches from their start to their end, in a few seconds whatever their length, and
/// leaves them at the end. The error names the file.
Result<void> recordGif(MainWindow& window, const FilePath& path, const DrawStill& drawStill);

} // namespace pathscope::app
