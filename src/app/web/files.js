// Each drop, or choice in the picker, goes into a folder of its own in memory, so that it cannot
// replace a file of another. Whatever the program writes leaves as a download.

const MAX_FILE_BYTES = 512 * 2 ** 20;
const MAX_DROPS = 32;
const MAX_PASTED_CHARACTERS = 64 * 2 ** 20;

const picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));

/** @type {{folder: string, size: number}[]} The drops that are kept, oldest first. */
const drops = [];
/** @type {Set<number>} The inodes of the files that came in, which the program may move. */
const received = new Set();
let dropCount = 0;

/** @param {string} folder */
function filesIn(folder) {
  return program.FS.readdir(folder).filter((name) => name !== "." && name !== "..");
}

/** @param {string} message */
function showError(message) {
  call("show_error", message);
  send(INPUT.redraw);
}

/** @param {[string, Uint8Array][]} files Names and contents. Returns the folder that they are put in. */
function openFiles(files) {
  const { FS } = program;
  const folder = `/drop-${++dropCount}`;
  FS.mkdir(folder);
  for (const [name, bytes] of files) {
    FS.writeFile(`${folder}/${name}`, bytes, { canOwn: true });
    received.add(FS.stat(`${folder}/${name}`).ino);
  }
  drops.push({ folder, size: files.reduce((sum, [, bytes]) => sum + bytes.length, 0) });
  // Earlier drops stay while there is room, since what is open, or can be undone, reads them again.
  while (drops.length > MAX_DROPS || drops.reduce((sum, drop) => sum + drop.size, 0) > MAX_FILE_BYTES) {
    const [oldest] = drops.splice(0, 1);
    for (const name of filesIn(oldest.folder)) FS.unlink(`${oldest.folder}/${name}`);
    FS.rmdir(oldest.folder);
  }
  call("drop", folder, files.map(([name]) => name).join("/"));
  return folder;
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
  for (const folder of [".", ...drops.map((drop) => drop.folder)]) {
    for (const name of filesIn(folder)) {
      const path = `${folder}/${name}`;
      if (received.has(FS.stat(path).ino)) continue;
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([FS.readFile(path)], { type: "application/octet-stream" }));
      link.download = name;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
      FS.unlink(path);
    }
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
