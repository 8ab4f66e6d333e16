#pragma once

#include "app/window/project/project.hpp"

#include <optional>

namespace pathscope::app {

/// The panel that tells how the map's file was read, and turns the map. Returns the options to read
/// the file with again, if the user has changed one.
std::optional<LoadOptions> drawSourcePanel(Ui& ui, const Source& source);

/// Asks for the level or layer of a file that cannot be opened without one.
class LevelDialog {
public:
    void open(Source source) {
        source_ = std::move(source);
        opening_ = true;
    }
    /// Returns the source to open, once the user has made a choice.
    std::optional<Source> draw(Ui& ui);

private:
    Source source_;
    bool opening_ = false;
};

} // namespace pathscope::app
