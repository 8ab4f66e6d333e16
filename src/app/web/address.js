// Opens the links that come into the address, and keeps one there only while its scene is on show.
// The program asks before any of this replaces unsaved edits.

/** @type {Map<string, string>} The link that each of these files stands for. */
const linkOfFile = new Map();
let linkOnShow = "";
/** Names the entry of the tab's history that the page is in. */
let currentEntry = "";
let linkInEntry = "";

function linkInAddress() {
  return location.hash.includes("=") ? location.hash : "";
}

/** @param {string} fragment A browser may refuse, as it does in a sandboxed frame. */
function setAddress(fragment) {
  tryStorage(() => history.replaceState({ entry: currentEntry }, "", location.href.split("#")[0] + fragment));
  linkInEntry = linkInAddress();
}

function noteEntry() {
  currentEntry = history.state?.entry ?? `${Date.now()} ${Math.random()}`;
  setAddress(location.hash);
}

/**
 * @param {string} name What messages call it.
 * @param {string} fragment Such as "#scene=...".
 * @param {string} link What the address shows of it.
 */
function openFragment(name, fragment, link = "") {
  linkOfFile.set(`${openFiles([[name, new TextEncoder().encode(fragment)]])}/${name}`, link);
  // Otherwise the scene before it would count as on show, and in a hidden tab for long.
  actAtOnce();
}

/** Call after a frame. Not as the page unloads: a reload then loses its entry of the history. */
function updateAddress() {
  const source = call("source");
  if (!source) return;
  linkOnShow = linkOfFile.get(program.UTF8ToString(source)) ?? "";
  // The browser may have gone to another entry, of which the page has yet to hear.
  if (linkInEntry !== linkOnShow && history.state?.entry === currentEntry) setAddress(linkOnShow);
}

/** Back and Forward show an entry's link, or else what was on show when the entry was left. */
function listenToAddress() {
  /** @type {Map<string, string>} */
  const leftIn = new Map();
  // Unlike hashchange, this also comes when the same link is entered again.
  addEventListener("popstate", () => {
    const link = linkInAddress();
    call("keep", true);
    if (lastKept?.entry === currentEntry) leftIn.set(currentEntry, lastKept.packed);
    noteEntry();
    const packed = leftIn.get(currentEntry);
    if (link) openFragment("The link", link, link);
    else if (packed) openFragment("Your earlier work", `#scene=${packed}`);
  });
}
