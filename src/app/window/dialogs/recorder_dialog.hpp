#pragma once

#include "app/window/dialogs/check_runner.hpp"
#include "app/window/dialogs/recorder_files.hpp"
#include <functional>

namespace pathscope::app {

class MainWindow;

/// Shows the lines that check a pathfinder or record a game in each language, and hands out the
/// recorder's file.
class RecorderDialog {
public:
    enum class Purpose : std::uint8_t { Check, Record };

    void open(Purpose purpose) {
        purpose_ = purpose;
        reopen("");
    }
    void reopen(std::string note) {
        note_ = std::move(note);
        opening_ = true;
    }
    /// Returns what the user has asked the window to do, if anything.
    std::function<void(MainWindow&)> draw(Ui& ui, bool canRunPrograms);
    bool isBusy() const { return runner_.isRunning(); }

private:
    const RecorderFile& chooseLanguage(Ui& ui);

    Purpose purpose_ = Purpose::Record;
    std::size_t language_ = 0;
    std::string note_;
    bool opening_ = false;
    CheckRunner runner_;
};

} // namespace pathscope::app
