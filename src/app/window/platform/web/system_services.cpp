#include "app/window/platform/system_services.hpp"

#include "app/window/platform/web/page.hpp"

namespace pathscope::app {

const std::string& lastClipboardText() {
    static std::string text;
    text.resize(static_cast<std::size_t>(std::max(page_clipboard_size(), 0)));
    page_copy_clipboard(text.data());
    return text;
}

SystemServices systemServices() {
    return {.isBrowser = true,
            .askToOpen =
                [](const FilePath& /*folder*/) {
                    page_pick_files();
                    return FilePath();
                },
            .readClipboard =
                [] {
                    for (page_request_clipboard(); page_clipboard_size() < 0;)
                        waitForAnimationFrame();
                    return lastClipboardText();
                }};
}

} // namespace pathscope::app
