// Files come by drop or picker into one folder in memory. Whatever the program writes there leaves
// as a download.

const MAX_FILE_BYTES = 512 * 2 ** 20;
const MAX_PASTED_CHARACTERS = 64 * 2 ** 20;

const picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));

/** @type {Map<string, {node: number, size: number}>} The files that came in, oldest first. */
const received = new Map();

/** @param {string} message */
function showError(message) {
  call("show_error", message);
  send(INPUT.redraw);
}

/** @param {[string, Uint8Array][]} files Names and contents. */
function openFiles(files) {
  for (const [name, bytes] of files) {
    program.FS.writeFile(name, bytes, { canOwn: true });
    received.delete(name);
    received.set(name, { node: program.FS.stat(name).ino, size: bytes.length });
  }
  // Earlier files stay while there is room, since a level may need a tileset among them.
  let total = [...received.values()].reduce((sum, file) => sum + file.size, 0);
  for (const [name, { size }] of received) {
    if (total <= MAX_FILE_BYTES) break;
    program.FS.unlink(name);
    received.delete(name);
    total -= size;
  }
  call("drop", files.map(([name]) => name).join("/"));
}

/** @param {string} name What messages call it. @param {string} fragment Such as "#scene=...". */
function openLink(name, fragment) {
  openFiles([[name, new TextEncoder().encode(fragment)]]);
}

/** @param {File[]} files */
async function takeFiles(files) {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size > MAX_FILE_BYTES || files.length > 1000) {
    return showError(`That is too large for the browser, which takes ${MAX_FILE_BYTES / 2 ** 20} MiB and ` +
      "1,000 files at once. A trace is smaller as .gz or .zst, and the desktop program takes larger ones.");
  }
  /** @type {[string, Uint8Array][]} */
  const contents = [];
  for (const file of files) {
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return showError(`${file.name} cannot be read. If it is a folder, drop the files in it.`);
    contents.push([file.name, new Uint8Array(bytes)]);
  }
  if (contents.length > 0) openFiles(contents);
}

function downloadWrittenFiles() {
  const { FS } = program;
  for (const name of FS.readdir(".")) {
    if (name === "." || name === ".." || received.get(name)?.node === FS.stat(name).ino) continue;
    const bytes = FS.readFile(name);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    if (received.has(name)) received.set(name, { node: FS.stat(name).ino, size: bytes.length });
    else FS.unlink(name);
  }
}

function listenToFiles() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    takeFiles([...event.dataTransfer?.files ?? []]);
  });
  picker.addEventListener("change", () => takeFiles([...picker.files ?? []]).then(() => { picker.value = ""; }));
}
