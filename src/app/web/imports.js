// Tells Emscripten's linker which functions the page supplies. page.js puts in the real ones.

for (const name of [
  "resume", "pause", "schedule_tasks",
  "width", "height", "pixel_ratio", "show_input_state", "set_title", "set_full_screen",
  "pick_files", "write_clipboard", "request_clipboard", "clipboard_size", "copy_clipboard",
  "keep_work", "keep_preferences", "fail",
]) {
  addToLibrary({ [`page_${name}`]: () => 0 });
}
