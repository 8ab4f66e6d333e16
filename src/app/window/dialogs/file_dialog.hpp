#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/overlay/detail/ui.hpp"

#include <functional>

namespace pathscope::app {

/// Asks for a file to open or a place to save one.
class FileDialog {
public:
    using Choose = std::function<void(const FilePath&)>;

    /// Says why a file must not be written.
    using Check = std::function<Result<void>(const FilePath&)>;

    void askToOpen(std::vector<FilePath> recent, Choose choose);
    /// A name typed without an extension gets that of `suggestion`.
    void askToSave(std::string title, const FilePath& suggestion, Check check, Choose choose);
    /// The choice is acted on between frames.
    void draw(Ui& ui);
    bool isOpen() const { return opening_ || isShown_; }

    /// In a browser there is no folder to choose, and nothing to replace.
    bool asksOnlyForName = false;

private:
    struct Entry {
        std::string name;
        bool isFolder = false;
    };

    void enter(const FilePath& folder);
    void drawEntries(Ui& ui);
    void confirm(Ui& ui);

    Check check_;
    Choose choose_;
    /// Why the name that was confirmed cannot be used, or empty.
    std::string refusal_;
    std::string title_;
    bool saves_ = false;
    bool opening_ = false;
    bool isShown_ = false;
    bool focusName_ = false;
    FilePath folder_;
    std::vector<Entry> entries_;
    std::vector<FilePath> recent_;
    std::string name_;
    std::string extension_;
    /// The existing file that the user has been warned about.
    FilePath toReplace_;
};

} // namespace pathscope::app
