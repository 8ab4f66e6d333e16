// Drives the web page in Chromium, from file://, as a user would.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const url = require("node:url");
const { chromium } = require("../../build/playwright/node_modules/playwright-core");

/** @typedef {import("../../build/playwright/node_modules/playwright-core").Page} Page */
/** @typedef {import("../../build/playwright/node_modules/playwright-core").Browser} Browser */

const PAGE_FILE = path.resolve(__dirname, "../../build/web/pathscope.html");
const PAGE_ADDRESS = url.pathToFileURL(PAGE_FILE).href;

/** @param {string[]} args */
function launch(args = []) {
  const executablePath = (process.env.PATH ?? "").split(path.delimiter)
    .map((folder) => path.join(folder, "chromium")).find((file) => fs.existsSync(file));
  return chromium.launch({ executablePath, args });
}

/** One tab with pathscope in it. */
class Tab {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    /** @type {string[]} Script errors, and requests for anything but the page. */
    this.faults = [];
    page.on("pageerror", (error) => this.faults.push(String(error.stack)));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || this.faults.push(request.url()));
  }

  /** @param {Browser} browser */
  static async open(browser, address = PAGE_ADDRESS, settings = {}) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 720 }, permissions: ["clipboard-read", "clipboard-write"], ...settings,
    });
    const tab = new Tab(await context.newPage());
    await tab.page.goto(address);
    return tab;
  }

  /** What `--json --describe` prints, two frames from now. */
  state() {
    return this.page.evaluate(`(async () => {
      window.pathscope?.describe();
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      return window.pathscope?.describe();
    })()`);
  }

  /** @param {(state: any) => unknown} holds */
  async until(holds) {
    let state;
    for (const end = Date.now() + 60_000; Date.now() < end && this.faults.length === 0;) {
      state = await this.state();
      if (state && holds(state)) return state;
    }
    throw new Error(`Never saw ${holds}\n${this.faults.join("\n")}\n${state?.interface.text}`);
  }

  /** @param {string} text */
  shows(text) {
    return this.until((state) => state.interface.text.includes(text));
  }

  /** @param {string} control The middle of it, in CSS pixels. */
  async find(control) {
    await this.until((state) => control in state.interface.controls);
    const [x, y, width, height] = (await this.state()).interface.controls[control];
    const ratio = Number(await this.page.evaluate("devicePixelRatio"));
    return { x: (x + width / 2) / ratio, y: (y + height / 2) / ratio };
  }

  /** @param {string[]} controls */
  async click(...controls) {
    for (const control of controls) {
      const { x, y } = await this.find(control);
      await this.page.mouse.click(x, y);
      await this.state();
    }
  }

  /** @param {Record<string, string>} files The text of each. */
  drop(files) {
    return this.page.evaluate(`{
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(${JSON.stringify(files)})) dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }`);
  }

  /** @param {() => Promise<unknown>} act @param {string} folder Returns the path of the file that `act` downloads. */
  async download(act, folder) {
    const [download] = await Promise.all([this.page.waitForEvent("download", { timeout: 120_000 }), act()]);
    const file = path.join(folder, download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }
}

module.exports = { PAGE_ADDRESS, PAGE_FILE, Tab, launch };
