// Drives the web page in Chromium, from file://, as a user would.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { chromium } = require("../../build/playwright/node_modules/playwright-core");
const { PAGE_ADDRESS, ProgramInPage } = require("./program_in_page.js");

/** @typedef {import("./program_in_page.js").Spot} Spot */
/** @typedef {import("../../build/playwright/node_modules/playwright-core").Page} Page */
/** @typedef {import("../../build/playwright/node_modules/playwright-core").Browser} Browser */

/** @param {string[]} args */
function launch(args = []) {
  const executablePath = (process.env.PATH ?? "").split(path.delimiter)
    .map((folder) => path.join(folder, "chromium")).find((file) => fs.existsSync(file));
  return chromium.launch({ executablePath, args });
}

/** One tab with pathscope in it. */
class Tab extends ProgramInPage {
  /** @param {Page} page */
  constructor(page) {
    super();
    this.page = page;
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

  /** @param {string} expression */
  evaluate(expression) {
    return this.page.evaluate(expression);
  }

  /** @param {Spot} spot */
  clickAt({ x, y }) {
    return this.page.mouse.click(x, y);
  }

  /** @param {() => Promise<unknown>} act @param {string} folder Returns the path of the file that `act` downloads. */
  async download(act, folder) {
    const [download] = await Promise.all([this.page.waitForEvent("download", { timeout: 120_000 }), act()]);
    const file = path.join(folder, download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }
}

module.exports = { Tab, launch };
