#include "app/window/dialogs/file_dialog.hpp"

#include "app/window/dialogs/modal.hpp"

namespace pathscope::app {

void FileDialog::askToOpen(std::vector<FilePath> recent, Choose choose) {
    askToSave("Open", {}, {}, std::move(choose));
    saves_ = false;
    recent_ = std::move(recent);
}

void FileDialog::askToSave(std::string title, const FilePath& suggestion, Check check,
                           Choose choose) {
    check_ = std::move(check);
    choose_ = std::move(choose);
    refusal_.clear();
    title_ = std::move(title);
    saves_ = true;
    opening_ = true;
    focusName_ = true;
    name_ = suggestion.filename().string();
    extension_ = suggestion.extension().string();
    toReplace_.clear();
    recent_.clear();
    enter(suggestion.has_parent_path() ? suggestion.parent_path() : folder_);
}

void FileDialog::enter(const FilePath& folder) {
    std::error_code code;
    folder_ = std::filesystem::weakly_canonical(
        std::filesystem::absolute(folder.empty() ? "." : folder, code), code);
    entries_.clear();
    for (std::filesystem::directory_iterator item(folder_, code), end; !code && item != end;
         item.increment(code)) {
        std::error_code unreadable;
        if (std::string name = FilePath(item->path()).filename().string(); !name.starts_with('.'))
            entries_.push_back({std::move(name), item->is_directory(unreadable)});
    }
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
        return std::pair(!entry.isFolder, lowercase(entry.name));
    });
    entries_.insert(entries_.begin(), {"..", true});
}

void FileDialog::confirm(Ui& ui) {
    // Windows puts quotes around a copied path.
    const FilePath typed = trim(name_, " \"");
    FilePath path = asksOnlyForName ? typed.filename() : folder_ / typed;
    if (path.empty()) return;
    std::error_code code;
    if (std::filesystem::is_directory(path, code)) {
        enter(path);
        name_.clear();
        focusName_ = true;
        return;
    }
    if (saves_ && !path.has_extension()) path = path.string() + extension_;
    const Result<void> allowed = saves_ ? check_(path) : Result<void>();
    refusal_ = allowed ? "" : allowed.error().message;
    if (!allowed) return;
    if (saves_ && !asksOnlyForName && std::filesystem::exists(path, code) &&
        std::exchange(toReplace_, path) != path)
        return;
    if (!choose_) return;
    ImGui::CloseCurrentPopup();
    ui.post([choose = std::exchange(choose_, {}), path](Workbench& /*bench*/) { choose(path); });
}

void FileDialog::drawEntries(Ui& ui) {
    std::optional<Entry> clicked;
    const float height = std::min((recent_.empty() ? 16.0F : 11.0F) * Widgets::em(),
                                  0.4F * ImGui::GetIO().DisplaySize.y);
    if (ImGui::BeginChild("files", {0, height}, 1)) {
        ui.longList(entries_.size(), [&](std::size_t index) {
            const Entry& entry = entries_[index];
            if (ui.listRow(entry.isFolder ? entry.name + "/" : entry.name, entry.name == name_))
                clicked = entry;
        });
    }
    ImGui::EndChild();
    if (!clicked) return;
    if (clicked->isFolder)
        enter(folder_ / clicked->name);
    else if (std::exchange(name_, clicked->name) == clicked->name)
        confirm(ui);
}

void FileDialog::draw(Ui& ui) {
    isShown_ = false;
    drawModal(ui, "file", title_, std::exchange(opening_, false), 36, [&] {
        isShown_ = true;
        if (!recent_.empty()) ui.heading("Recent");
        for (const FilePath& path : recent_) {
            if (!ui.listRow(concat(path.filename().string(), "   in ", path.parent_path().string()),
                            false))
                continue;
            name_ = path.string();
            confirm(ui);
        }
        ui.note(asksOnlyForName ? "Your browser downloads it under this name." : folder_.string());
        if (!asksOnlyForName) drawEntries(ui);
        if (std::exchange(focusName_, false)) ImGui::SetKeyboardFocusHere();
        if (auto typed =
                ui.textField("File name", "A name in this folder, or a whole path.", name_)) {
            name_ = *std::move(typed);
            refusal_.clear();
        }
        if (!refusal_.empty()) ui.paragraph(refusal_, ui.colors().errorText);
        const bool replaces = !toReplace_.empty() && toReplace_.stem() == FilePath(name_).stem();
        if (replaces) ui.paragraph("That file exists. Replace it?", ui.theme.colors.warningText);
        const char* saveLabel = replaces ? "Replace" : "Save";
        const bool pressed =
            ui.primaryButton(saves_ ? saveLabel : "Open", "(Enter)", 6 * Widgets::em());
        if (pressed || (isKeyPressed(ImGuiKey_Enter) && !ImGui::IsWindowAppearing())) confirm(ui);
        ImGui::SameLine();
        if (ui.button("Cancel", "(Esc)", 6 * Widgets::em())) ImGui::CloseCurrentPopup();
    });
}

} // namespace pathscope::app
