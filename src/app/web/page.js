// Starts the program, and gives it the canvas and its frames.

/** By ImGuiMouseCursor. */
const CURSORS = ["default", "text", "move", "ns-resize", "ew-resize", "nesw-resize", "nwse-resize", "pointer"];

let wantsFullScreen = false;

const displayFunctions = {
  page_width: () => canvas.width,
  page_height: () => canvas.height,
  page_pixel_ratio: () => devicePixelRatio,
  /** @param {number} cursor @param {number} wantsText */
  page_show_input_state(cursor, wantsText) {
    canvas.style.cursor = CURSORS[cursor] ?? "default";
    // A drag that begins on a field may be meant to scroll, and must not bring up the keyboard.
    if (wantsText && heldButtons === 0 && document.activeElement !== typing) typing.focus();
    if (!wantsText && document.activeElement === typing) typing.blur();
    queueMicrotask(downloadWrittenFiles);
  },
  /** @param {number} pointer */
  page_set_title(pointer) {
    document.title = program.UTF8ToString(pointer);
  },
  /** @param {number} on A link cannot fill the screen by itself, and then fills the page. */
  page_set_full_screen(on) {
    wantsFullScreen = on !== 0;
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  },
  page_pick_files: () => picker.click(),
  /** @param {number} pointer */
  page_fail: (pointer) => fail(`pathscope cannot go on: ${program.UTF8ToString(pointer)}.`),
};

/** Gives the canvas a pixel for each of the screen's. */
function fitCanvas() {
  const { width, height } = canvas.getBoundingClientRect();
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  if (canvas.width === across && canvas.height === down) return;
  Object.assign(canvas, { width: across, height: down });
  send(INPUT.redraw);
}

function drawFrames() {
  fitCanvas();
  call("frame");
  updateAddress();
  if (isRunning) requestAnimationFrame(drawFrames);
}

async function startPage() {
  // This is taken before anything changes, for "Save as web page".
  const pageText = `<!DOCTYPE html>\n${document.documentElement.outerHTML}\n`;
  const context = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!context) {
    return fail("pathscope needs WebGL 2, which this browser does not offer. Turn on hardware " +
      "acceleration in its settings, or try another browser.");
  }
  canvas.addEventListener("webglcontextlost", () => {
    call("keep", true);
    fail("The browser has taken the graphics away from this page. Reload it to go on.");
  });

  await loadProgram({ ...coroutineFunctions, ...clipboardFunctions, ...storageFunctions, ...displayFunctions });
  program.GL.makeContextCurrent(program.GL.registerContext(context, { majorVersion: 2 }));
  program.FS.writeFile("/pathscope.html", new TextEncoder().encode(pageText), { canOwn: true });
  program.FS.mkdir("/files");
  program.FS.chdir("/files");

  const { isLight, scale, panels } = keptPreferences();
  call("start", location.href.split("#")[0], Boolean(isLight), Number(scale) || 1, String(panels));
  notice.hidden = true;
  drawFrames();
  noteEntry();
  openFirstScene();
  listenToPointers();
  listenToKeys();
  listenToFiles();
  keepWorkFromNowOn();
  listenToAddress();
  // The browser takes the Esc that leaves the full screen.
  document.addEventListener("fullscreenchange", () => wantsFullScreen && !document.fullscreenElement && tapKey(KEY_CODES.Escape));
  window.pathscope = {
    describe() {
      send(INPUT.redraw);
      return JSON.parse(program.UTF8ToString(call("describe")));
    },
  };
}

startPage().catch((error) => fail(`This browser cannot run pathscope: ${error}`));
