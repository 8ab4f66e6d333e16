// After ./run web: node --test tests/ports/page_test.js
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const url = require("node:url");
const zlib = require("node:zlib");
const { Tab, launch } = require("./browser.js");
const { PAGE_ADDRESS, PAGE_FILE, cellSizeIn, eventually } = require("./program_in_page.js");

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "pathscope-test-"));
/** @type {import("./browser.js").Browser} */
let browser;
before(async () => { browser = await launch(); });
after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

/** @param {string} name */
const testData = (name) => fs.readFileSync(path.join(__dirname, "../data", name), "utf8");

/** @param {string} name @param {(tab: Tab) => Promise<void>} body */
function testInTab(name, body, address = PAGE_ADDRESS, settings = {}) {
  test(name, async () => {
    const tab = await Tab.open(browser, address, settings);
    try {
      await tab.until(() => true);
      await body(tab);
      assert.deepEqual(tab.faults, []);
    } finally {
      await tab.page.context().close();
    }
  });
}

/** @param {number} side A map with a wall across it, which the search must flood to get around. */
function largeMap(side) {
  const rows = Array.from({ length: side }, () => ".".repeat(side));
  rows[side / 2] = "#".repeat(side - 1) + ".";
  rows[0] = "S" + rows[0].slice(1);
  rows[side - 1] = "G" + rows[0].slice(1);
  return rows.join("\n");
}

test("the page is under 2.5 MB gzipped", () => {
  assert.ok(zlib.gzipSync(fs.readFileSync(PAGE_FILE)).length < 2.5e6);
});

testInTab("it plays, is painted on, keeps that through a reload, and its link opens the same", async (tab) => {
  const { walls } = await tab.until((state) => state.steps > 3);
  await tab.page.keyboard.press("w");
  await tab.page.mouse.move(500, 250);
  await tab.page.mouse.down();
  await tab.page.mouse.move(700, 420, { steps: 3 });
  await tab.page.mouse.up();
  await tab.until((state) => state.walls > walls);
  await tab.page.keyboard.press("End");
  await tab.until((state) => state.status !== "running");
  for (const key of ["Home", "ArrowRight", "ArrowRight"]) await tab.page.keyboard.press(key);
  const painted = await tab.until((state) => state.steps === 2);
  /** @param {any} state */
  const isAsPainted = (state) => state.walls === painted.walls && state.steps === 2;

  await tab.page.reload();
  await tab.until(isAsPainted);
  assert.match(await tab.page.title(), /^\* /);

  await tab.click("Menu/File", "Copy link");
  await tab.shows("Copied a link");
  const link = String(await tab.page.evaluate("navigator.clipboard.readText()"));
  const other = await Tab.open(browser, link);
  await other.until(isAsPainted);
  await other.page.goto(link.slice(0, -40));
  await other.shows("cut short");
  await other.page.context().close();
});

testInTab("a level comes by drop with its tileset, by the picker and by paste", async (tab) => {
  await tab.drop({
    "tiles.tsx": `<tileset><tile id="0"><properties><property name="collides" value="true"/></properties></tile></tileset>`,
    "Höhle 1.tmx": `<map width="3" height="2"><tileset firstgid="1" source="../art/tiles.tsx"/>
      <layer name="a"><data encoding="csv">2,1,2,2,2,2</data></layer></map>`,
  });
  await tab.until((state) => state.walls === 1);
  assert.match(await tab.page.title(), /^Höhle 1\.tmx/);

  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click("Menu/File", "Open...")]);
  await chooser.setFiles({ name: "two.txt", mimeType: "text/plain", buffer: Buffer.from("S##G\n....") });
  await tab.until((state) => state.walls === 2);

  await tab.page.evaluate(`navigator.clipboard.writeText("S###G\\n.....")`);
  await tab.page.keyboard.press("Control+v");
  await tab.until((state) => state.walls === 3);

  await tab.drop({ "bad.json": '{"layers": [1,' });
  await tab.shows("not valid JSON");
});

testInTab("a level asks for its tileset, and a refused file of its name leaves it alone", async (tab) => {
  await tab.drop({
    "cave.tmx": `<map width="3" height="2"><tileset firstgid="1" source="../art/tiles.tsx"/>
      <layer name="a"><data encoding="csv">2,1,2,2,1,2</data></layer></map>`,
  });
  assert.doesNotMatch((await tab.shows("Drop tiles.tsx here")).interface.text, /--layer|drop-/);
  await tab.drop({
    "tiles.tsx": `<tileset><tile id="0"><properties><property name="collides" value="true"/></properties></tile></tileset>`,
  });
  await tab.until((state) => state.walls === 2);
  await tab.drop({ "cave.tmx": '{"layers": [1,' });
  await tab.shows("not valid JSON");
  assert.equal((await tab.state()).walls, 2);
});

testInTab("the unsaved work of one tab outlasts the edits of another", async (tab) => {
  const context = tab.page.context();
  const openTab = async () => {
    const opened = new Tab(await context.newPage());
    await opened.page.goto(PAGE_ADDRESS);
    await opened.until(() => true);
    return opened;
  };
  const tabs = [await openTab(), await openTab()];
  const counts = [];
  for (const [index, editing] of tabs.entries()) {
    await editing.page.bringToFront();
    const { walls } = await editing.until(() => true);
    await editing.page.keyboard.press("w");
    await editing.page.mouse.move(500, 250);
    await editing.page.mouse.down();
    await editing.page.mouse.move(600 + 150 * index, 320 + 120 * index, { steps: 3 });
    await editing.page.mouse.up();
    await editing.until((state) => state.walls > walls);
    counts.push((await editing.state()).walls);
    await editing.page.goto("about:blank");
  }
  const [first, second] = counts;
  const next = await openTab();
  await next.until((state) => state.walls === first);
  await next.page.goto("about:blank");
  await (await openTab()).until((state) => state.walls === second);
});

/** @param {Tab} tab @param {string} fragment */
const hasAddress = (tab, fragment) => eventually(async () => await tab.evaluate("location.hash") === fragment);

testInTab("a link may name an example", async (tab) => {
  await tab.until((state) => state.interface.text.includes("This is a recorded game"));
}, `${PAGE_ADDRESS}#lesson=example-session`);

testInTab("the address has a link only while it is on show, and the link opens again", async (tab) => {
  const { walls } = await tab.until((state) => state.interface.text.includes("Jump point"));
  const showsLink = async () => {
    await tab.until((state) => state.walls === walls);
    await hasAddress(tab, "#lesson=jps");
  };
  const leaveLink = async () => {
    await tab.drop({ "small.txt": "S#G\n..." });
    await tab.until((state) => state.walls === 1);
    await hasAddress(tab, "");
  };
  await leaveLink();
  await tab.page.keyboard.press("Control+z");
  await showsLink();

  await leaveLink();
  await tab.page.reload();
  await tab.until((state) => state.walls === 1);
  await tab.page.goto(`${PAGE_ADDRESS}#lesson=jps`);
  await showsLink();
  await tab.page.goBack();
  await tab.until((state) => state.walls === 1);
  await tab.page.goForward();
  await showsLink();

  await tab.page.keyboard.press("ArrowRight");
  const { steps } = await tab.until((state) => state.steps > 0);
  await tab.page.reload();
  await tab.until((state) => state.walls === walls && state.steps === steps);
  await showsLink();
  await tab.page.goto(`${PAGE_ADDRESS}#lesson=jps`);
  await tab.until((state) => state.walls === walls && state.steps === 0);

  const { goal } = await tab.state();
  await tab.page.keyboard.press("Alt+ArrowUp");
  await tab.page.reload();
  await tab.until((state) => state.walls === walls && state.goal[1] === goal[1] - 1);
  await hasAddress(tab, "");
  await tab.page.goto("about:blank");
  await tab.page.goto(`${PAGE_ADDRESS}#lesson=jps`);
  await showsLink();
}, `${PAGE_ADDRESS}#lesson=jps`);

testInTab("no link, Back or reload loses unsaved edits", async (tab) => {
  await tab.drop({ "small.txt": "S..\n...\n..G" });
  await tab.until((state) => state.walls === 0);
  await tab.page.keyboard.press("w");
  await tab.clickAt({ x: 600, y: 380 });
  await tab.until((state) => state.walls === 1);

  await tab.page.goto(`${PAGE_ADDRESS}#lesson=jps`);
  await tab.click("Cancel");
  await hasAddress(tab, "");
  await tab.page.goto(`${PAGE_ADDRESS}#lesson=jps`);
  await tab.shows("Save your edits?");
  await tab.page.reload();
  await tab.until((state) => state.walls === 1);
  await hasAddress(tab, "");

  await tab.page.goto(`${PAGE_ADDRESS}#lesson=jps`);
  await tab.click("Discard");
  await tab.shows("Jump point");
  await hasAddress(tab, "#lesson=jps");
  await tab.page.goBack();
  await tab.until((state) => state.walls === 1);
  assert.match(await tab.page.title(), /^\* /);
});

/** @param {string} name As F1 lists it. Returns what a keyboard event has for it. */
function keyNamed(name) {
  /** @type {Record<string, string>} */
  const keys = { Space: " ", Esc: "Escape", Comma: ",", Period: ".", arrows: "ArrowLeft", "0 to 9": "0" };
  const key = name.replace(/^((Ctrl|Shift|Alt)\+)*/, "");
  return {
    key: keys[key] ?? key.replace(/^(Left|Right|Up|Down)$/, "Arrow$1").replace(" ", ""),
    ctrlKey: name.includes("Ctrl+"), shiftKey: name.includes("Shift+"), altKey: name.includes("Alt+"),
  };
}

testInTab("the page takes every key that F1 lists, with Command for Ctrl too", async (tab) => {
  for (const [key, text] of [["F3", "Heuristic"], ["F4", "Learn A*"]]) {
    await tab.shows(text);
    await tab.page.keyboard.press(key);
    await tab.until((state) => !state.interface.text.includes(text));
  }
  // With Command, a Mac reports the small letter in spite of Shift.
  await tab.page.keyboard.press("Meta+Shift+l");
  await tab.shows("Copied a link");

  await tab.page.keyboard.press("F1");
  /** @type {string[]} Each action is followed by its keys. */
  const lines = (await tab.shows("Open a lesson")).interface.text.split("\n");
  const names = lines.slice(lines.indexOf("Ctrl+O"), -2).filter((_, index) => index % 2 === 0).flatMap((line) => line.split(", "));
  assert.ok(names.length > 50 && names.includes("0 to 9"), names.join(" "));
  const leftToBrowser = await tab.evaluate(`${JSON.stringify(names.map(keyNamed))}.filter((key) =>
    dispatchEvent(new KeyboardEvent("keydown", { ...key, repeat: true, cancelable: true })))`);
  // That one comes back as a paste.
  assert.deepEqual(leftToBrowser, [keyNamed("Ctrl+V")]);
});

testInTab("a notch of the wheel zooms one step, and a trackpad or a pinch by how far it went", async (tab) => {
  await tab.page.keyboard.press("x");
  let size = cellSizeIn(await tab.until(cellSizeIn));
  for (const [wheel, zoom] of /** @type {[object, number][]} */ ([
    [{ deltaY: -53, wheelDeltaY: 120 }, 1.25],
    [{ deltaY: 6, deltaMode: 1, wheelDeltaY: -240 }, 1.25 ** -2],
    [{ deltaY: -40, wheelDeltaY: 120 }, 1.25 ** 0.4],
    [{ deltaY: -2, wheelDeltaY: 6 }, 1.25 ** 0.02],
    [{ deltaY: -10, wheelDeltaY: 120, ctrlKey: true }, Math.exp(0.1)],
  ])) {
    await tab.evaluate(`canvas.dispatchEvent(new WheelEvent("wheel", { clientX: 600, clientY: 380, ...${JSON.stringify(wheel)} }))`);
    const before = size;
    size = cellSizeIn(await tab.until((state) => cellSizeIn(state) !== before));
    assert.equal((size / before).toFixed(3), zoom.toFixed(3), JSON.stringify(wheel));
  }
});

testInTab("tuning ends on a small level, and can be canceled on a large one", async (tab) => {
  await tab.click("Hide", "Tune the level", "Tune");
  await tab.shows("Fastest:");
  const code = await tab.download(() => tab.click("Fastest/Code", "Fastest/Code/C++", "Save"), scratch);
  assert.match(fs.readFileSync(code, "utf8"), /makePathfinder/);
  await tab.drop({ "large.txt": largeMap(1024) });
  await tab.until((state) => state.walls === 1023);
  await tab.click("Tune the level", "Tune", "Cancel");
  await tab.find("Tune");
});

testInTab("a trace is audited, and saved as a page that opens on it", async (tab) => {
  await tab.drop({ "game.jsonl": testData("cases/searches/wrong/order-by-h.jsonl") });
  await tab.shows("by H");
  const file = await tab.download(() => tab.click("Menu/File", "Save as web page...", "Save"), scratch);
  const other = await Tab.open(browser, url.pathToFileURL(file).href);
  await other.shows("by H");
  assert.deepEqual(other.faults, []);
  await other.page.context().close();
});

testInTab("a recorder leaves as a download", async (tab) => {
  const file = await tab.download(() => tab.click("Menu/Help", "Record my game...", "Lua", "Save the recorder...", "Save"), scratch);
  assert.equal(fs.readFileSync(file, "utf8"), testData("../../src/recorders/pathscope_recorder.lua"));
});

testInTab("a scene, a picture and a GIF leave as downloads", async (tab) => {
  await tab.drop({ "small.txt": "S#G\n..." });
  await tab.until((state) => state.walls === 1);
  /** @param {string[]} controls */
  const saved = async (...controls) =>
    fs.readFileSync(await tab.download(() => tab.click("Menu/File", ...controls), scratch), "latin1");
  assert.deepEqual(JSON.parse(await saved("Save as...", "Save")).map, [".#.", "..."]);
  assert.match(await saved("Save a screenshot"), /^.PNG/);
  assert.match(await saved("Record a GIF...", "Save"), /^GIF89a/);
});

testInTab("on a dense touch screen it is sharp, follows the size, and takes a tap", async (tab) => {
  await tab.shows("Jump point");
  await tab.page.setViewportSize({ width: 900, height: 600 });
  const { x, y } = await tab.find("Play");
  assert.deepEqual(await tab.page.evaluate("[canvas.width, canvas.height]"), [1800, 1200]);
  await tab.page.touchscreen.tap(x, y);
  await tab.until((state) => state.steps > 0);
}, `${PAGE_ADDRESS}#lesson=jps`, { viewport: { width: 800, height: 500 }, deviceScaleFactor: 2, hasTouch: true });

test("without WebGL 2 the page says so", async () => {
  const plain = await launch(["--disable-webgl2"]);
  try {
    const tab = await Tab.open(plain);
    await tab.page.getByRole("alert").filter({ hasText: "needs WebGL 2" }).waitFor();
  } finally {
    await plain.close();
  }
});
