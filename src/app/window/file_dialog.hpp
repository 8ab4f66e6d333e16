#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/overlay/detail/widgets/widgets.hpp"

#include <functional>

namespace pathscope::app {

/// Asks for a file to open or a place to save one.
class FileDialog {
public:
    using Choose = std::function<void(const FilePath&)>;

    void askToOpen(std::vector<FilePath> recent, Choose choose);
    /// A name typed without an extension gets that of `suggestion`.
    void askToSave(std::string title, const FilePath& suggestion, Choose choose);
    void draw(Widgets& ui);
    bool isOpen() const { return opening_ || isShown_; }

private:
    struct Entry {
        std::string name;
        bool isFolder = false;
    };

    void enter(const FilePath& folder);
    void drawEntries(Widgets& ui);
    void confirm();

    Choose choose_;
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
