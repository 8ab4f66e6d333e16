// What the window asks of the web page. src/app/web/page.js supplies these functions.
#pragma once

#include "app/window/platform/input_queue.hpp"
#include <functional>

extern "C" {
/// The canvas's size in device pixels, and how many of those a CSS pixel has.
int page_width();
int page_height();
double page_pixel_ratio();
/// Shows one of ImGui's cursors, and the keyboard of a touch screen if text is wanted.
void page_show_input_state(int cursor, bool wantsText);
void page_set_title(const char* title);
void page_set_full_screen(bool on);

void page_pick_files();
void page_write_clipboard(const char* text);
/// Asks the browser for the clipboard's text, unless a paste has just brought it.
void page_request_clipboard();
/// The size of that text in bytes, or -1 until the browser has answered.
int page_clipboard_size();
void page_copy_clipboard(char* bytes);
}

namespace pathscope::app {

/// Runs `program` on a stack of its own, from the browser's next animation frame on.
void runInPage(std::function<void()> program);
/// That program calls this to let the browser show a frame and deliver events.
void waitForAnimationFrame();
/// The text that was last pasted, or that the browser last gave.
const std::string& lastClipboardText();

} // namespace pathscope::app
