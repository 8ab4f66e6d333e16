#include "app/window/project/user_state.hpp"

#include <cstdlib>
#include <random>

namespace pathscope::app {

std::string panelsToText(SidePanels panels) {
    const auto textOfPanel = [](SidePanel panel) {
        return concat(panel.isHidden ? "hidden " : "shown ", panel.width);
    };
    return concat(textOfPanel(panels.options), ' ', textOfPanel(panels.inspector));
}

SidePanels panelsFromText(std::string_view text) {
    const auto words = split(text, kBlanks);
    if (words.size() != 4) return {};
    const auto panelAt = [&](std::size_t first) {
        return SidePanel{
            static_cast<float>(std::clamp(parseNumber(words[first + 1]).value_or(0), 0.0, 200.0)),
            words[first] == "hidden"};
    };
    return {panelAt(0), panelAt(2)};
}

UserState::UserState(FilePath folder) : folder_(std::move(folder)) {
    if (!keepsAnything()) return;
    std::error_code ignored;
    std::filesystem::create_directories(folder_, ignored);
    if (const auto text = readFile(folder_ / "recent.txt"))
        for (const std::string_view line : split(*text, "\n")) recent_.emplace_back(line);
}

void UserState::addRecentFile(const FilePath& path) {
    constexpr std::size_t kMostRecent = 8;
    std::error_code ignored;
    const FilePath whole = std::filesystem::absolute(path, ignored).lexically_normal();
    std::erase(recent_, whole);
    recent_.insert(recent_.begin(), whole);
    recent_.resize(std::min(recent_.size(), kMostRecent));
    std::string text;
    for (const FilePath& file : recent_) text += file.string() + '\n';
    // The list is a convenience, and not worth a message if it cannot be kept.
    if (keepsAnything()) static_cast<void>(writeFile(folder_ / "recent.txt", text));
}

Preferences UserState::savedPreferences() const {
    const auto text = keepsAnything() ? readFile(folder_ / "preferences.txt") : Error{};
    const auto words = split(text ? std::string_view(*text) : "", kBlanks);
    if (words.size() != 2) return {};
    return {words[0] == "light", std::clamp(static_cast<float>(parseNumber(words[1]).value_or(1)),
                                            Preferences::kLeastScale, Preferences::kMostScale)};
}

void UserState::savePreferences(Preferences preferences) const {
    if (keepsAnything())
        static_cast<void>(
            writeFile(folder_ / "preferences.txt",
                      concat(preferences.isLight ? "light " : "dark ", preferences.scale, '\n')));
}

SidePanels UserState::savedPanels() const {
    const auto text = keepsAnything() ? readFile(folder_ / "panels.txt") : Error{};
    return text ? panelsFromText(*text) : SidePanels{};
}

void UserState::savePanels(SidePanels panels) const {
    if (keepsAnything())
        static_cast<void>(writeFile(folder_ / "panels.txt", panelsToText(panels) + '\n'));
}

OpenFile UserState::lockDraft(FilePath draft) {
    return openFile(draft.replace_extension(".lock"), FileAccess::Lock);
}

FilePath UserState::claimDraft() {
    if (!lock_) {
        draft_ = folder_ / concat("draft-", std::random_device{}(), ".json");
        lock_ = lockDraft(draft_);
    }
    return draft_;
}

void UserState::removeDraft() {
    if (!lock_) return;
    std::error_code ignored;
    std::filesystem::remove(draft_, ignored);
    lock_.reset();
    std::filesystem::remove(draft_.replace_extension(".lock"), ignored);
}

std::optional<FilePath> UserState::adoptAbandonedDraft() {
    std::error_code code;
    for (std::filesystem::directory_iterator item(folder_, code), end; !code && item != end;
         item.increment(code)) {
        if (item->path().extension() != ".json") continue;
        lock_ = lockDraft(item->path());
        if (lock_) return draft_ = item->path();
    }
    return std::nullopt;
}

} // namespace pathscope::app
