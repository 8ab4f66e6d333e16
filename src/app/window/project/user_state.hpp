#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/overlay/detail/view_state.hpp"

#include <cstdio>
#include <memory>

namespace pathscope::app {

struct Preferences {
    static constexpr float kLeastScale = 0.5F;
    static constexpr float kMostScale = 4;

    bool isLight = false;
    float scale = 1;
};

/// The side panels as a line of text, and back. Other text gives the usual ones.
std::string panelsToText(SidePanels panels);
SidePanels panelsFromText(std::string_view text);

/// What outlives a window: the recent files, the preferences, and a copy of its unsaved work. With
/// an empty folder, nothing is kept.
class UserState {
public:
    explicit UserState(FilePath folder);

    const std::vector<FilePath>& recentFiles() const { return recent_; }
    void addRecentFile(const FilePath& path);

    Preferences savedPreferences() const;
    void savePreferences(Preferences preferences) const;
    SidePanels savedPanels() const;
    void savePanels(SidePanels panels) const;

    bool keepsAnything() const { return !folder_.empty(); }
    /// The file for this window's draft, which no other window will take.
    FilePath claimDraft();
    void removeDraft();
    /// Takes over a draft whose window is gone, so that it is kept until it is saved or discarded.
    std::optional<FilePath> adoptAbandonedDraft();
    /// Leaves the draft for a later window.
    void abandonDraft() { lock_.reset(); }

private:
    static OpenFile lockDraft(FilePath draft);

    FilePath folder_;
    std::vector<FilePath> recent_;
    FilePath draft_;
    OpenFile lock_;
};

} // namespace pathscope::app
