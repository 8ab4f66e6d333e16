#include "app/window/platform/system_services.hpp"

#include <windows.h>
// This needs the types of windows.h.
#include <commdlg.h>

namespace pathscope::app {

namespace {

FilePath showFileDialog(decltype(&GetOpenFileNameW) show, std::string_view title,
                        const FilePath& folder, const FilePath& suggestion, DWORD flags) {
    std::wstring name = suggestion.native();
    name.resize(32'768);
    const FilePath wideTitle = title;
    const FilePath startFolder = FilePath(folder).make_preferred();
    const FilePath extension = trim(suggestion.extension().string(), ".");
    OPENFILENAMEW dialog{};
    dialog.lStructSize = sizeof(dialog);
    dialog.hwndOwner = GetActiveWindow();
    dialog.lpstrTitle = wideTitle.c_str();
    dialog.lpstrInitialDir = folder.empty() ? nullptr : startFolder.c_str();
    dialog.lpstrDefExt = extension.empty() ? nullptr : extension.c_str();
    // A file's format is told from its content.
    dialog.lpstrFilter = L"All files\0*.*\0";
    dialog.lpstrFile = name.data();
    dialog.nMaxFile = static_cast<DWORD>(name.size());
    dialog.Flags = flags | OFN_EXPLORER | OFN_PATHMUSTEXIST | OFN_NOCHANGEDIR | OFN_HIDEREADONLY;
    if (show(&dialog) == 0) return {};
    return std::filesystem::path(name.c_str());
}

} // namespace

SystemServices systemServices() {
    return {.runsPrograms = true,
            .stateFolder = userStateFolder(),
            .askToOpen =
                [](const FilePath& folder) {
                    return showFileDialog(GetOpenFileNameW, "Open", folder, {}, OFN_FILEMUSTEXIST);
                },
            .askToSave =
                [](std::string_view title, const FilePath& suggestion) {
                    return showFileDialog(GetSaveFileNameW, title, suggestion.parent_path(),
                                          suggestion.filename(), OFN_OVERWRITEPROMPT);
                }};
}

} // namespace pathscope::app
