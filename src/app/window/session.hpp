#pragma once

#include "app/formats/document.hpp"
#include "app/window/file_dialog.hpp"
#include "pathscope/overlay/detail/workbench_view.hpp"

namespace pathscope::app {

/// What the window is working on, and what its menus and keys do with it.
class Session {
public:
    explicit Session(Document document, MemoryBudget memory = {});

    Workbench& bench() { return bench_; }
    WorkbenchView& view() { return view_; }
    Ui& ui() { return view_.ui(); }

    /// A file that cannot be read leaves a message and the current scene.
    void openFile(const FilePath& path);
    void openScene(Scene scene);
    void askToOpen();
    void showKeys() { openingKeys_ = true; }
    void quit() { hasQuit_ = true; }
    bool hasQuit() const { return hasQuit_; }

    /// The whole interface, for one frame.
    void draw(CellRenderer& renderer);
    std::string title() const;

private:
    Workbench bench_;
    WorkbenchView view_{bench_};
    FileDialog fileDialog_;
    bool openingKeys_ = false;
    bool hasQuit_ = false;
};

} // namespace pathscope::app
