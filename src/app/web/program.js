// The compiled program, and the guard around every call into it. The page's scripts are joined
// into one, in the order that CMakeLists.txt gives.

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));

/** @type {EmscriptenModule} */
let program;
/** @type {Record<string, WasmFunction>} */
let wasm;
let isRunning = false;

/** @param {string} message Replaces the window for good. */
function fail(message) {
  isRunning = false;
  notice.textContent = message;
  notice.hidden = false;
}

/**
 * Calls a function of the program that has numbers and strings as arguments. After a crash, the
 * program is not called again.
 * @param {string} name
 * @param {(number | boolean | string)[]} values
 */
function call(name, ...values) {
  if (!isRunning) return undefined;
  try {
    const types = values.map((value) => (typeof value === "string" ? "string" : "number"));
    return program.ccall(`pathscope_${name}`, "number", types, values);
  } catch (error) {
    fail("pathscope has stopped, most likely because this browser ran out of memory. " +
      "Reload the page to go on from your last edits. The desktop program takes larger files.");
    throw error;
  }
}

/**
 * Has the program act on its input now, and not at the next animation frame. WebKit lets a page open
 * the file picker, copy or fill the screen only while it handles the user's key or click.
 */
function actAtOnce() {
  const MOST_FRAMES = 16;
  for (let frames = 1; call("frame") && frames < MOST_FRAMES; ++frames);
  // A control's command runs one frame after its click, and the display follows in the next.
  call("frame");
  call("frame");
  updateAddress();
}

/** @param {WebAssembly.ModuleImports} pageFunctions */
async function loadProgram(pageFunctions) {
  const letters = atob(document.getElementById("program")?.textContent ?? "");
  const packed = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; ++index) packed[index] = letters.charCodeAt(index);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  program = await createPathscope({
    /**
     * @param {WebAssembly.Imports} imports
     * @param {(instance: WebAssembly.Instance, module: WebAssembly.Module) => void} accept
     */
    instantiateWasm(imports, accept) {
      Object.assign(imports.env, pageFunctions);
      WebAssembly.instantiate(module, imports).then((instance) => {
        wasm = /** @type {Record<string, WasmFunction>} */ (instance.exports);
        accept(instance, module);
      }, (error) => fail(`This browser cannot run pathscope: ${error}`));
    },
  });
  isRunning = true;
}
