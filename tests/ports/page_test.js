// After ./run web: node --test tests/ports/page_test.js
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const url = require("node:url");
const zlib = require("node:zlib");
const { PAGE_ADDRESS, PAGE_FILE, Tab, launch } = require("./browser.js");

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

testInTab("tuning ends on a small level, and can be canceled on a large one", async (tab) => {
  await tab.click("Hide", "Tune the level", "Tune");
  await tab.shows("Fastest:");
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
