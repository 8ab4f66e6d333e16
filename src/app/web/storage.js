// Keeps the work across a reload. Each tab keeps its own, and unsaved edits are also kept for the
// next tab.

const WORK_KEY = `pathscope work ${location.pathname}`;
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

/** What this tab has left for the next one, which no other tab may take away. */
let leftForNextTab = "";

/** Opens this tab's work, or else what the address or the page holds, or else unsaved edits. */
function openFirstScene() {
  const kept = tryStorage(() => JSON.parse(sessionStorage[WORK_KEY]));
  const unsaved = tryStorage(() => localStorage[WORK_KEY]);
  const inPage = document.getElementById("scene")?.textContent;
  if (kept?.origin === originOfWork()) {
    leftForNextTab = kept.packed;
    openLink("Your last work", `#scene=${kept.packed}`);
  } else if (location.hash.includes("=")) {
    openLink("The link", location.hash);
  } else if (inPage) {
    openLink("This page", `#scene=${inPage}`);
  } else if (unsaved) {
    leftForNextTab = unsaved;
    openLink("Your last work", `#scene=${unsaved}`);
  }
}

/** Work is only restored over the link or the saved page that it began from. */
function originOfWork() {
  return location.hash + document.getElementById("scene")?.textContent?.slice(-64);
}

const storageFunctions = {
  /** @param {number} pointer @param {number} isUnsaved */
  page_keep_work(pointer, isUnsaved) {
    const packed = program.UTF8ToString(pointer);
    return tryStorage(() => {
      sessionStorage.removeItem(WORK_KEY);
      if (!isUnsaved && localStorage[WORK_KEY] === leftForNextTab) localStorage.removeItem(WORK_KEY);
      if (!packed) return false;
      sessionStorage[WORK_KEY] = JSON.stringify({ origin: originOfWork(), packed });
      if (isUnsaved) localStorage[WORK_KEY] = leftForNextTab = packed;
      return true;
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
  document.addEventListener("visibilitychange", () => document.hidden && call("keep", true));
  addEventListener("beforeunload", (event) => {
    if (call("keep", true) === 0) event.preventDefault();
  });
}
