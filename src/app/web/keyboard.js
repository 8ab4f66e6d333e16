// Turns keys and typed text into the program's input events, and holds the clipboard.

/** @type {Record<string, number>} GLFW's numbers for the keys that are not letters or digits. */
const KEY_CODES = {
  " ": 32, ",": 44, "-": 45, ".": 46, "=": 61, "+": 61, Escape: 256, Enter: 257, Tab: 258, Backspace: 259,
  Delete: 261, ArrowRight: 262, ArrowLeft: 263, ArrowDown: 264, ArrowUp: 265, PageUp: 266, PageDown: 267,
  Home: 268, End: 269, F1: 290, F2: 291, F3: 292, F4: 293,
  Shift: 340, Control: 341, Alt: 342, Meta: 343,
};
const MODIFIER = { shift: 1, control: 2, alt: 4 };

const typing = /** @type {HTMLTextAreaElement} */ (document.getElementById("typing"));

/** @param {KeyboardEvent} event */
function keyCodeOf({ key, code }) {
  if (/^[a-z0-9]$/i.test(key)) return key.toUpperCase().charCodeAt(0);
  // On a keyboard without Latin letters, a shortcut goes by the key's place.
  return KEY_CODES[key] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1].charCodeAt(0);
}

/**
 * With Ctrl, the browser keeps every key but these, so that it can still zoom, find and reload.
 * It turns Ctrl+V into a paste.
 * @param {KeyboardEvent} event
 */
function isOurShortcut(event) {
  const letter = String.fromCharCode(keyCodeOf(event) ?? 0);
  return (event.shiftKey ? "LSZ" : "ACEGOSXYZ").includes(letter) || /^(Arrow.*|Backspace|Delete|Home|End)$/.test(event.key);
}

/** @param {number} code @param {number} modifiers */
function tapKey(code, modifiers = 0) {
  send(INPUT.key, { code, action: 1, modifiers });
  send(INPUT.key, { code });
}

/** @param {string} text */
function typeText(text) {
  for (const character of text) send(INPUT.character, { code: character.codePointAt(0) });
}

const clipboard = {
  /** @type {Uint8Array | null} Null while the browser is being asked. */
  bytes: new Uint8Array(),
  pastedAt: -Infinity,
};

const clipboardFunctions = {
  /** @param {number} pointer */
  page_write_clipboard(pointer) {
    const text = program.UTF8ToString(pointer);
    // A page that is served without HTTPS has only the older way.
    const copyFromField = () => {
      typing.value = text;
      typing.select();
      if (!document.execCommand("copy")) showError("The browser did not let pathscope copy.");
      typing.value = "";
      typing.blur();
    };
    if (navigator.clipboard) navigator.clipboard.writeText(text).catch(copyFromField);
    else queueMicrotask(copyFromField);
  },
  page_request_clipboard() {
    if (performance.now() - clipboard.pastedAt < 2000) return;
    clipboard.bytes = null;
    (navigator.clipboard?.readText() ?? Promise.reject()).then((text) => {
      clipboard.bytes = new TextEncoder().encode(text);
    }, () => {
      clipboard.bytes = new Uint8Array();
      setTimeout(() => showError("The browser lets pathscope read the clipboard only with Ctrl+V."), 100);
    });
  },
  page_clipboard_size: () => clipboard.bytes?.length ?? -1,
  /** @param {number} pointer */
  page_copy_clipboard: (pointer) => program.HEAPU8.set(clipboard.bytes ?? [], pointer),
};

function listenToKeys() {
  /** @type {Map<string, number>} */
  const held = new Map();
  /** @param {KeyboardEvent} event Command on a Mac counts as Ctrl. AltGr is for typing. */
  const modifiersOf = (event) => event.getModifierState("AltGraph") ? 0 :
    (event.shiftKey ? MODIFIER.shift : 0) | (event.ctrlKey || event.metaKey ? MODIFIER.control : 0) |
    (event.altKey ? MODIFIER.alt : 0);
  const releaseAll = () => {
    for (const code of held.values()) send(INPUT.key, { code });
    held.clear();
  };

  addEventListener("keydown", (event) => {
    const modifiers = modifiersOf(event);
    const hasControl = (modifiers & MODIFIER.control) !== 0;
    const isOurs = !hasControl || isOurShortcut(event);
    const code = keyCodeOf(event);
    const types = !hasControl && [...event.key].length === 1;
    if (event.isComposing || !isOurs || (code === undefined && !types)) return;
    event.preventDefault();
    if (code !== undefined) {
      held.set(event.code, code);
      send(INPUT.key, { code, action: event.repeat ? 2 : 1, modifiers });
    }
    if (types) typeText(event.key);
    if (!event.repeat) actAtOnce();
  });
  addEventListener("keyup", (event) => {
    // A Mac reports no release for a key that was pressed with Command.
    if (event.key === "Meta") return releaseAll();
    send(INPUT.key, { code: held.get(event.code), modifiers: modifiersOf(event) });
    held.delete(event.code);
  });
  addEventListener("blur", releaseAll);

  // Input methods and the keyboards of touch screens type into the hidden field.
  const takeTyped = () => {
    typeText(typing.value);
    typing.value = "";
  };
  typing.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || takeTyped());
  typing.addEventListener("compositionend", takeTyped);

  addEventListener("paste", (event) => {
    event.preventDefault();
    const { files, text } = { files: event.clipboardData?.files, text: event.clipboardData?.getData("text/plain") };
    if (!text && files?.length) return void takeFiles([...files]);
    if ((text?.length ?? 0) > MAX_PASTED_CHARACTERS) return showError("The pasted text is too large for the browser.");
    clipboard.bytes = new TextEncoder().encode(text);
    clipboard.pastedAt = performance.now();
    tapKey("V".charCodeAt(0), MODIFIER.control);
  });
}
