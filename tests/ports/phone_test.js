// The page on a phone's screen, with touches that miss the middle of what they aim at.
// After ./run web: node --test tests/ports/phone_test.js
"use strict";

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Tab, launch } = require("./browser.js");
const { PAGE_ADDRESS, cellSizeIn } = require("./program_in_page.js");

/** @typedef {import("./program_in_page.js").Spot} Spot */

const DENSITY = 1.5;
const PHONE = { viewport: { width: 390, height: 720 }, deviceScaleFactor: DENSITY, hasTouch: true, isMobile: true };

/** @param {Spot} spot */
const offCenter = ({ x, y }) => ({ x: x - 15, y: y + 15 });

/** @param {Tab} tab @param {string} control */
async function tap(tab, control) {
  const { x, y } = offCenter(await tab.find(control));
  await tab.page.touchscreen.tap(x, y);
}

/** @param {Tab} tab @param {Spot[]} from @param {Spot[]} to A spot for each finger. */
async function slide(tab, from, to) {
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: from });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: to });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** @param {Tab} tab Pinches, after which the camera is known, and drags the goal. */
async function moveGoal(tab) {
  const map = await tab.find("Map");
  /** @param {number} apart */
  const fingers = (apart) => [-1, 1].map((side) => ({ x: map.x + side * apart, y: map.y }));
  await slide(tab, fingers(100), fingers(80));
  await tab.until(cellSizeIn);
  const { x, y } = await tab.find("Map");
  const { command, goal } = await tab.state();
  const [left, top, size] = String(/--camera (\S+)/.exec(command)?.[1]).split(",").map(Number);
  /** @param {number[]} cell */
  const centerOf = ([column, row]) =>
    ({ x: x + (column + 0.5 - left) * size / DENSITY, y: y + (row + 0.5 - top) * size / DENSITY });
  assert.ok(size / DENSITY < 30, "the touch is outside the goal's cell");
  await slide(tab, [offCenter(centerOf(goal))], [centerOf([3, 0])]);
  await tab.until((state) => String(state.goal) === "3,0");
}

test("at 390 pixels a finger plays, drags the goal, opens a sheet, and plays and leaves a presentation", async () => {
  const browser = await launch();
  try {
    const tab = await Tab.open(browser, `${PAGE_ADDRESS}#lesson=yard`, PHONE);
    await tab.until((state) => state.steps === 0 && "Play" in state.interface.controls);
    await tap(tab, "Play");
    await tab.until((state) => state.steps > 0);
    await moveGoal(tab);
    await tap(tab, "Sheet/Options");
    await tab.find("Weight");

    for (const key of ["Home", "p"]) await tab.page.keyboard.press(key);
    await tab.find("Leave");
    await tab.page.keyboard.press("Control+Shift+L");
    const link = await tab.evaluate("navigator.clipboard.readText()");
    await tab.page.goto("about:blank");
    await tab.page.goto(link);
    await tab.find("Leave");
    await tap(tab, "Previous");
    const { steps } = await tab.until((state) => "Play" in state.interface.controls);
    await tap(tab, "Play");
    await tab.until((state) => state.steps > steps);
    await tap(tab, "Leave");
    await tab.find("Sheet/Options");
    assert.deepEqual(tab.faults, []);
  } finally {
    await browser.close();
  }
});
