// Starts Firefox or WebKit on the X display. Their drivers only read the page: keys, clicks and the
// wheel come from xdotool, since a browser treats a driver's input unlike a user's.
"use strict";

const { execFileSync, spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");
const { ProgramInPage, eventually } = require("./program_in_page.js");

/** @typedef {(command: keyof COMMANDS, values: object) => Promise<any>} Driver */
/** @typedef {import("node:test").TestContext} TestContext */

/** For each command, its name in Firefox's Marionette and its path in WebDriver. */
const COMMANDS = {
  navigate: ["Navigate", "url"],
  reload: ["Refresh", "refresh"],
  execute: ["ExecuteScript", "execute/sync"],
  place: ["SetWindowRect", "window/rect"],
  type: ["ElementSendKeys", "element/ID/value"],
};

/** @param {(string | number)[]} words */
const xdotool = (...words) => execFileSync("xdotool", words.map(String), { encoding: "utf8", timeout: 60_000 });
const browserWindows = () => xdotool("search", "--sync", "--onlyvisible", "--class", "firefox|MiniBrowser").trim().split("\n");

/**
 * @param {TestContext} test The program and its children end with it.
 * @param {string} home All that the program stores goes here.
 * @param {string} program
 * @param {string[]} args
 */
async function start(test, home, program, ...args) {
  const env = { PATH: process.env.PATH, DISPLAY: process.env.DISPLAY, XAUTHORITY: process.env.XAUTHORITY, HOME: home };
  const child = spawn(program, args, { env, stdio: "ignore", detached: true });
  await once(child, "spawn");
  const ended = once(child, "exit");
  test.after(() => process.kill(-Number(child.pid), "SIGKILL") && ended);
}

/** @param {TestContext} test @param {string} home @returns {Promise<Driver>} */
async function startFirefox(test, home) {
  const preferences = {
    "marionette.port": 0, "browser.download.folderList": 2, "browser.download.dir": home,
    "browser.download.alwaysOpenPanel": false, "webgl.force-enabled": true, "network.dns.disabled": true,
  };
  fs.writeFileSync(path.join(home, "user.js"),
    Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`).join(""));
  await start(test, home, "firefox-esr", "--marionette", "--no-remote", "--profile", home, "about:blank");
  const portFile = path.join(home, "MarionetteActivePort");
  const port = await eventually(() => fs.existsSync(portFile) && fs.readFileSync(portFile, "utf8"));
  const socket = net.connect(Number(port), "127.0.0.1");
  const pieces = socket[Symbol.asyncIterator]();
  let unread = Buffer.alloc(0);
  // Each message is its length in bytes, a colon and JSON.
  const receive = async () => {
    for (; ; unread = Buffer.concat([unread, (await pieces.next()).value])) {
      const begin = unread.indexOf(":") + 1;
      const end = begin + parseInt(unread.toString("latin1", 0, begin));
      if (begin === 0 || unread.length < end) continue;
      const message = JSON.parse(unread.toString("utf8", begin, end));
      unread = unread.subarray(end);
      return message;
    }
  };
  /** @param {string} name @param {object} values */
  const ask = async (name, values) => {
    const message = JSON.stringify([0, 1, `WebDriver:${name}`, values]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(`${name}: ${error.message}`);
    return result?.value;
  };
  await receive();
  await ask("NewSession", {});
  return (command, values) => ask(COMMANDS[command][0], values);
}

/** @param {TestContext} test @param {string} home @returns {Promise<Driver>} */
async function startWebKit(test, home) {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {net.AddressInfo} */ (server.address());
  await once(server.close(), "close");
  await start(test, home, "WebKitWebDriver", `--port=${port}`);
  /** @param {string} route @param {object} values */
  const post = async (route, values) => {
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, { method: "POST", body: JSON.stringify(values) });
    const { value } = /** @type {any} */ (await response.json());
    if (!response.ok) throw new Error(`${route}: ${value.error} ${value.message}`);
    return value;
  };
  await eventually(() => fetch(`http://127.0.0.1:${port}/status`).catch(() => false));
  const { sessionId } = await post("session", { capabilities: {} });
  return (command, values) => post(`session/${sessionId}/${COMMANDS[command][1].replace("ID", Object(values).id)}`, values);
}

/** The one tab of such a browser. */
class DrivenTab extends ProgramInPage {
  /** Where the page begins on the screen. */
  corner = { x: 0, y: 0 };
  window = "";

  /** @param {Driver} driver */
  constructor(driver) {
    super();
    this.send = driver;
  }

  /** @param {string} address */
  async open(address) {
    await this.send("place", { x: 0, y: 0, width: 1000, height: 700 });
    await this.send("navigate", { url: address });
    await this.until(() => true);
    await this.evaluate(`addEventListener("pointermove", (event) => {
      window.corner = { x: event.screenX - event.clientX, y: event.screenY - event.clientY };
    })`);
    [this.window] = browserWindows();
    await this.focus();
    let moves = 0;
    this.corner = await eventually(() => {
      xdotool("mousemove", 300 + ++moves % 2, 300);
      return this.evaluate("window.corner");
    });
  }

  /** There is no window manager to do this. */
  focus() {
    xdotool("windowfocus", this.window);
    return eventually(() => this.evaluate("document.hasFocus()"));
  }

  /** @param {string} expression */
  evaluate(expression) {
    return this.send("execute", { script: `return (${expression})`, args: [] });
  }

  /** @param {import("./program_in_page.js").Spot} spot @param {number} button 4 is a notch of the wheel. */
  async clickAt({ x, y }, button = 1) {
    xdotool("mousemove", Math.round(this.corner.x + x), Math.round(this.corner.y + y), "click", button);
  }

  /** @param {string} keys */
  press(keys) {
    xdotool("key", keys);
  }

  /**
   * Fails unless `act` opens the browser's file picker. That is canceled, which only an open one can
   * be, and the driver then hands over the file.
   * @param {() => unknown} act
   * @param {string} file
   */
  async pick(act, file) {
    await this.evaluate(`addEventListener("cancel", () => { window.wasCanceled = true; }, { once: true })`);
    await act();
    await eventually(() => {
      // WebKit's driver cancels it by itself. A window may be gone before it gets the key.
      for (const other of browserWindows().filter((window) => window !== this.window)) {
        spawnSync("xdotool", ["windowfocus", other, "key", "Escape"]);
      }
      return this.evaluate("window.wasCanceled && delete window.wasCanceled");
    }, () => "The file picker never opened.");
    await this.focus();
    const [id] = Object.values(await this.evaluate(`document.getElementById("picker")`));
    await this.send("type", { id, text: file });
  }
}

module.exports = { DrivenTab, startFirefox, startWebKit };
