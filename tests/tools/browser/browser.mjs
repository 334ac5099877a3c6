// As much of the WebDriver protocol as the test needs, which spares it any npm package.
import { setTimeout as sleep } from "node:timers/promises";

import { startServer } from "./programs.mjs";

export const KEY = { tab: "\uE004", enter: "\uE007", left: "\uE012", right: "\uE014", down: "\uE015" };

const PATIENCE_MILLISECONDS = 120_000;

const CHROMIUM_FLAGS = [
  "--headless",
  "--force-prefers-reduced-motion",
  "--disable-gpu",
  "--disable-dev-shm-usage",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), // As root, it will not start without.
];

async function send(method, url, body) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(value.message);
  return value;
}

export class Browser {
  #driver;
  #session;

  static async start(chromium, chromedriver) {
    const started = /started successfully on port (\d+)/;
    const { child, announced } = await startServer(chromedriver, ["--port=0"], started);
    const sessions = `http://127.0.0.1:${announced}/session`;
    const alwaysMatch = { "goog:chromeOptions": { binary: chromium, args: CHROMIUM_FLAGS } };
    const { sessionId } = await send("POST", sessions, { capabilities: { alwaysMatch } });

    const browser = new Browser();
    browser.#driver = child;
    browser.#session = `${sessions}/${sessionId}`;
    return browser;
  }

  async quit() {
    await send("DELETE", this.#session);
    this.#driver.kill();
  }

  open(url) {
    return this.#post("url", { url });
  }

  back() {
    return this.#post("back", {});
  }

  /** Sets the size of the page itself, which may be less than any window's. */
  resize(width, height) {
    const params = { width, height, deviceScaleFactor: 1, mobile: false };
    return this.#post("goog/cdp/execute", { cmd: "Emulation.setDeviceMetricsOverride", params });
  }

  /** Calls `inPage` in the page, where it sees only its arguments. */
  evaluate(inPage, ...args) {
    return this.#post("execute/sync", { script: `return (${inPage})(...arguments)`, args });
  }

  /** The text that is on show in each element that matches. */
  texts(selector) {
    return this.evaluate(
      (wanted) =>
        [...document.querySelectorAll(wanted)]
          .filter((element) => element.getClientRects().length > 0)
          .map((element) => element.textContent),
      selector,
    );
  }

  async waitForText(selector, pattern) {
    const deadline = Date.now() + PATIENCE_MILLISECONDS;
    for (;;) {
      const text = (await this.texts(selector)).join("\n");
      if (pattern.test(text)) return;
      if (Date.now() > deadline) throw new Error(`${selector} shows "${text}", not ${pattern}`);
      await sleep(50);
    }
  }

  async click(selector) {
    await this.#post(`${await this.#find(selector)}/click`, {});
  }

  /** Clicks whatever is at a point of the screen. Unlike `click`, it scrolls nothing into view. */
  clickAt({ x, y }) {
    const actions = [
      { type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    return this.#post("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  async replaceText(selector, text) {
    const element = await this.#find(selector);
    await this.#post(`${element}/clear`, {});
    await this.#post(`${element}/value`, { text });
  }

  /** Presses keys wherever the focus is. */
  press(...keys) {
    const actions = keys.flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    return this.#post("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** The errors that the page has logged since the last call. */
  async errors() {
    const entries = await this.#post("se/log", { type: "browser" });
    return entries.filter((entry) => entry.level === "SEVERE").map((entry) => entry.message);
  }

  async screenshot() {
    return Buffer.from(await send("GET", `${this.#session}/screenshot`), "base64");
  }

  async #find(selector) {
    const reference = await this.#post("element", { using: "css selector", value: selector });
    return `element/${Object.values(reference)[0]}`;
  }

  #post(command, body) {
    return send("POST", `${this.#session}/${command}`, body);
  }
}
