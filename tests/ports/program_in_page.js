// Reads what the program shows in a page, in whichever browser.
"use strict";

const path = require("node:path");
const url = require("node:url");

const PAGE_FILE = path.resolve(__dirname, "../../build/web/pathscope.html");
const PAGE_ADDRESS = url.pathToFileURL(PAGE_FILE).href;

/** @typedef {{x: number, y: number}} Spot In CSS pixels. */

/**
 * Asks until the answer is truthy, and returns that.
 * @template T
 * @param {() => T | Promise<T>} ask
 * @param {() => string} explain
 */
async function eventually(ask, explain = () => `Never saw ${ask}`) {
  for (const end = Date.now() + 60_000; Date.now() < end;) {
    const answer = await ask();
    if (answer) return /** @type {NonNullable<T>} */ (answer);
    await new Promise((done) => setTimeout(done, 20));
  }
  throw new Error(explain());
}

/** Each way of driving a browser extends this with `evaluate` and `clickAt`. */
class ProgramInPage {
  /** @type {string[]} Script errors, and requests for anything but the page. */
  faults = [];

  /** @param {string} expression @returns {Promise<any>} */
  evaluate(expression) {
    throw new Error(`Nothing evaluates ${expression}`);
  }

  /** @param {Spot} spot @returns {Promise<unknown>} */
  clickAt(spot) {
    throw new Error(`Nothing clicks at ${spot.x}, ${spot.y}`);
  }

  /** What `--json --describe` prints, two frames from now. */
  state() {
    return this.evaluate(`(async () => {
      window.pathscope?.describe();
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      return window.pathscope?.describe();
    })()`);
  }

  /** @param {(state: any) => unknown} holds @param {string} what */
  until(holds, what = String(holds)) {
    /** @type {any} */
    let state;
    const explain = () => `Never saw ${what}\n${this.faults.join("\n")}\n${state?.interface.text}`;
    return eventually(async () => {
      if (this.faults.length > 0) throw new Error(explain());
      state = await this.state();
      return state && holds(state) && state;
    }, explain);
  }

  /** @param {string} text */
  shows(text) {
    return this.until((state) => state.interface.text.includes(text), text);
  }

  /** @param {string} control Its middle and its size in CSS pixels, once it has come to rest. */
  async find(control) {
    let before = "";
    const state = await this.until(({ interface: { controls } }) =>
      before === (before = String(controls[control] ?? "")) && control in controls, control);
    const ratio = await this.evaluate("devicePixelRatio");
    const [x, y, width, height] = state.interface.controls[control].map((/** @type {number} */ length) => length / ratio);
    return { x: x + width / 2, y: y + height / 2, width, height };
  }

  /** @param {string[]} controls */
  async click(...controls) {
    for (const control of controls) {
      await this.clickAt(await this.find(control));
      await this.state();
    }
  }

  /** @param {Record<string, string>} files The text of each. */
  drop(files) {
    return this.evaluate(`(() => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(${JSON.stringify(files)})) dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    })()`);
  }
}

/** @param {any} state The side of a cell in pixels, or NaN while the map is fitted. */
const cellSizeIn = (state) => Number(/--camera \S+,([\d.]+)/.exec(state.command)?.[1]);

module.exports = { PAGE_ADDRESS, PAGE_FILE, ProgramInPage, cellSizeIn, eventually };
