// Drives headless Chromium over the DevTools protocol's pipe. CHROMIUM names the program if it is not on PATH.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const laptop = { width: 1366, height: 768 };
export const phone = { width: 390, height: 844 };
export const projector = { width: 1920, height: 1080 };

const keyCodes = { Enter: 13, " ": 32, PageUp: 33, PageDown: 34, End: 35, Home: 36, ArrowLeft: 37, ArrowRight: 39 };

/** One tab. `errors` and `requests` list what went wrong and what was asked of the network since `open`. */
export class Browser {
  static async launch() {
    const browser = new Browser();
    const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
    Object.assign(browser, await browser.send("Target.attachToTarget", { targetId, flatten: true })); // its sessionId
    await Promise.all(["Page", "Runtime", "Log", "Network"].map((domain) => browser.send(`${domain}.enable`)));
    return browser;
  }

  constructor() {
    this.profile = mkdtempSync(join(tmpdir(), "metaopt-chromium-"));
    const flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
      "--disable-component-update", "--disable-sync", "--hide-scrollbars", "--remote-debugging-pipe",
      `--user-data-dir=${this.profile}`];
    if (process.getuid() === 0) flags.push("--no-sandbox"); // Chromium does not start as root otherwise
    this.process = spawn(process.env.CHROMIUM || "chromium", flags,
      { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
    this.calls = new Map();
    this.lastCall = 0;
    this.errors = [];
    this.requests = [];
    let rest = "";
    this.process.stdio[4].setEncoding("utf8").on("data", (chunk) => {
      const messages = (rest + chunk).split("\0");
      rest = messages.pop();
      for (const message of messages) this.receive(JSON.parse(message));
    });
    this.process.on("exit", () => this.calls.forEach((call) => call.reject(new Error("Chromium has ended"))));
  }

  send(method, params = {}) {
    const id = ++this.lastCall;
    this.process.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId: this.sessionId })}\0`);
    return new Promise((resolve, reject) => this.calls.set(id, { resolve, reject }));
  }

  receive({ id, result, error, method, params }) {
    if (id) {
      const call = this.calls.get(id);
      this.calls.delete(id);
      if (error) call.reject(new Error(error.message));
      else call.resolve(result);
    } else if (method === "Page.loadEventFired") {
      if (this.loaded) this.loaded();
    } else if (method === "Runtime.exceptionThrown") {
      this.errors.push(params.exceptionDetails.exception.description);
    } else if (method === "Runtime.consoleAPICalled" && params.type === "error") {
      this.errors.push(params.args.map((argument) => argument.value).join(" "));
    } else if (method === "Log.entryAdded" && params.entry.level === "error") {
      this.errors.push(params.entry.text);
    } else if (method === "Network.requestWillBeSent") {
      const { url } = params.request;
      if (url !== this.url && !url.startsWith("data:")) this.requests.push(url);
    }
  }

  async open(path, size = laptop) {
    await this.send("Emulation.setDeviceMetricsOverride", { ...size, deviceScaleFactor: 1, mobile: false });
    await this.visit(pathToFileURL(path).href);
  }

  async visit(url) {
    [this.url] = url.split("#");
    this.errors = [];
    this.requests = [];
    const loaded = new Promise((resolve) => (this.loaded = resolve));
    await this.send("Page.navigate", { url });
    await loaded;
  }

  /** Calls a function in the page. Arguments and result travel as JSON. */
  async evaluate(action, ...values) {
    const expression = `(${action})(...${JSON.stringify(values)})`;
    const reply = await this.send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception.description);
    return reply.result.value;
  }

  /** `key` as in KeyboardEvent.key. */
  async press(key) {
    const event = { key, windowsVirtualKeyCode: keyCodes[key] || key.toUpperCase().charCodeAt(0) };
    await this.send("Input.dispatchKeyEvent", { ...event, type: "keyDown", text: key.length === 1 ? key : "" });
    await this.send("Input.dispatchKeyEvent", { ...event, type: "keyUp" });
  }

  /** With the mouse, which moves the focus as it does for a user. */
  async click(selector) {
    const place = await this.evaluate((wanted) => {
      document.querySelector(wanted).scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = document.querySelector(wanted).getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }, selector);
    for (const type of ["mousePressed", "mouseReleased"]) {
      await this.send("Input.dispatchMouseEvent", { type, ...place, button: "left", clickCount: 1 });
    }
  }

  /** Writes a PNG of the whole page, or of the element that `selector` names. */
  async screenshot(path, selector = "html") {
    const box = await this.evaluate((wanted) => {
      const { x, y, width, height } = document.querySelector(wanted).getBoundingClientRect();
      return { x: x + window.scrollX, y: y + window.scrollY, width, height };
    }, selector);
    const clip = { ...box, scale: 1 };
    const { data } = await this.send("Page.captureScreenshot", { clip, captureBeyondViewport: true });
    writeFileSync(path, data, "base64");
  }

  async close() {
    const ended = once(this.process, "exit");
    this.sessionId = undefined;
    this.send("Browser.close").catch(() => {}); // it may end before it answers
    await ended;
    rmSync(this.profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
