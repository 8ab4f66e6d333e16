// What differs between browsers. After ./run web:
// xvfb-run -a -s '-screen 0 1280x900x24' node --test tests/ports/firefox_webkit_test.js
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, test } = require("node:test");
const { PAGE_ADDRESS, cellSizeIn, eventually } = require("./program_in_page.js");
const { DrivenTab, startFirefox, startWebKit } = require("./webdriver.js");

const WHEEL_UP = 4;

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "pathscope-test-"));
after(() => fs.rmSync(scratch, { recursive: true, maxRetries: 10 }));

/** @param {DrivenTab} tab @param {string} home */
async function tryPage(tab, home) {
  await tab.open(`${PAGE_ADDRESS}#lesson=jps`);
  const { walls } = await tab.shows("Jump point");

  tab.press("x");
  const size = cellSizeIn(await tab.until(cellSizeIn));
  await tab.clickAt({ x: 450, y: 330 }, WHEEL_UP);
  const zoomed = cellSizeIn(await tab.until((state) => cellSizeIn(state) !== size));
  assert.equal((zoomed / size).toFixed(3), "1.250");

  await tab.click("Menu/File", "Copy link");
  await tab.shows("Copied a link");

  const file = path.join(home, "two.txt");
  fs.writeFileSync(file, "S##G\n....");
  await tab.pick(() => tab.click("Menu/File", "Open..."), file);
  await tab.until((state) => state.walls === 2);
  await eventually(() => tab.evaluate(`location.hash === ""`));

  await tab.send("reload", {});
  await tab.until((state) => state.walls === 2);

  // Only the link on the clipboard can bring the lesson back.
  tab.press("ctrl+v");
  await tab.until((state) => state.walls === walls);

  await tab.drop({ "three.txt": "S###G\n....." });
  await tab.until((state) => state.walls === 3);
  tab.press("ctrl+s");
  await tab.click("Save");
  const saved = path.join(home, "three.scene.json");
  await eventually(() => fs.existsSync(saved) && fs.readFileSync(saved, "utf8").includes(".###."));
}

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(`in ${name}, a notch zooms one step, and Copy link, Open, a reload, a paste, a drop and Save work`, async (context) => {
    const home = fs.mkdtempSync(path.join(scratch, name));
    await tryPage(new DrivenTab(await start(context, home)), home);
  });
}
