// Keeps the work across a reload. Unsaved edits are also kept for a later tab, each tab's under a
// key of its own.

const WORK_KEY = `pathscope work ${location.pathname}`;
const TAB_NAME = `${Date.now()} ${Math.random()}`;
// In the order of the alphabet, the work of closed tabs comes first, and among it the oldest.
const OPEN_TAB_KEY = `${WORK_KEY} open ${TAB_NAME}`;
const CLOSED_TAB_KEY = `${WORK_KEY} closed ${TAB_NAME}`;
const PREFERENCES_KEY = "pathscope preferences";

/**
 * A browser throws when its storage is full or forbidden.
 * @template T
 * @param {() => T} use
 */
function tryStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @returns {{isLight?: boolean, scale?: number, panels?: string}} */
function keptPreferences() {
  return tryStorage(() => JSON.parse(localStorage[PREFERENCES_KEY])) ?? {};
}

/** The keys of all the unsaved work, in the order in which it is offered. */
function unsavedKeys() {
  return Object.keys(localStorage).filter((key) => key === WORK_KEY || key.startsWith(`${WORK_KEY} `)).sort();
}

/** The work that this tab began with, until it has been stored under this tab's own key. */
let takenOver = "";
let isClosing = false;

/** @typedef {{packed: string, link: string, entry: string, page: string}} KeptWork */

/** @type {KeptWork | undefined} What was on show when the work was last kept. */
let lastKept;

const sceneInPage = document.getElementById("scene")?.textContent ?? "";
/** Tells a saved page from another that has since been saved under its name. */
const PAGE_MARK = sceneInPage.slice(-64);

/** @param {string} packed @param {string} link The link that it still is, if any. */
function restoreWork(packed, link = "") {
  takenOver = packed;
  openFragment("Your last work", `#scene=${packed}`, link);
}

/** Opens this tab's work, or else what the address or the page holds, or else unsaved edits. */
function openFirstScene() {
  /** @type {KeptWork | undefined} */
  const kept = tryStorage(() => JSON.parse(sessionStorage[WORK_KEY]));
  const unsaved = tryStorage(() => localStorage[unsavedKeys()[0]]);
  const link = linkInAddress();
  // A reload stays in its entry of the history. An address that is entered begins a new one.
  if (kept?.page === PAGE_MARK && (kept.entry === currentEntry || (!link && !kept.link))) {
    restoreWork(kept.packed, kept.link);
  } else if (link) {
    openFragment("The link", link, link);
  } else if (sceneInPage) {
    openFragment("This page", `#scene=${sceneInPage}`);
  } else if (unsaved) {
    restoreWork(unsaved);
  }
}

const storageFunctions = {
  /** @param {number} pointer @param {number} isUnsaved */
  page_keep_work(pointer, isUnsaved) {
    const packed = program.UTF8ToString(pointer);
    lastKept = { packed, link: linkOnShow, entry: currentEntry, page: PAGE_MARK };
    return tryStorage(() => {
      sessionStorage.removeItem(WORK_KEY);
      if (packed) sessionStorage[WORK_KEY] = JSON.stringify(lastKept);
      if (isUnsaved && !packed) return false;
      if (isUnsaved) localStorage[OPEN_TAB_KEY] = packed;
      else localStorage.removeItem(OPEN_TAB_KEY);
      localStorage.removeItem(CLOSED_TAB_KEY);
      // Only an exact copy goes, and a tab that is still open stores its work again when it closes.
      const copy = unsavedKeys().find((key) => key !== OPEN_TAB_KEY && localStorage[key] === takenOver);
      // It stays if something else was opened before the work had been read.
      if (copy && isUnsaved) localStorage.removeItem(copy);
      takenOver = "";
      return Boolean(packed);
    });
  },
  /** @param {number} isLight @param {number} scale @param {number} pointer */
  page_keep_preferences(isLight, scale, pointer) {
    const panels = program.UTF8ToString(pointer);
    tryStorage(() => { localStorage[PREFERENCES_KEY] = JSON.stringify({ isLight: isLight !== 0, scale, panels }); });
  },
};

function keepWorkFromNowOn() {
  setInterval(() => call("keep", false), 1000);
  document.addEventListener("visibilitychange", () => document.hidden && !isClosing && call("keep", true));
  addEventListener("beforeunload", (event) => {
    if (call("keep", true) === 0) event.preventDefault();
  });
  addEventListener("pagehide", () => tryStorage(() => {
    isClosing = true;
    const packed = localStorage[OPEN_TAB_KEY];
    localStorage.removeItem(OPEN_TAB_KEY);
    if (packed) localStorage[CLOSED_TAB_KEY] = packed;
  }));
  addEventListener("pageshow", () => { isClosing = false; });
}
