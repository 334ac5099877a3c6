// The page, as a learner uses it, with the real kernels behind it. run.sh starts this.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";

import { Browser, KEY } from "./browser.mjs";
import { startServer } from "./programs.mjs";

const { PLAYGROUND, CHROMIUM, CHROMEDRIVER, SCREENSHOT } = process.env;
const NO_DEVICE = 77;

const server = await startServer(PLAYGROUND, ["--port", "0"], /(http:\S+)/, {
  cwd: tmpdir(),
}).catch((error) => {
  if (error.exitCode === NO_DEVICE) process.exit(NO_DEVICE);
  throw error;
});
const browser = await Browser.start(CHROMIUM, CHROMEDRIVER);

/** The labels of the bars, as they stand on the screen from top to bottom. */
const barsOnScreen = () =>
  browser.evaluate(() =>
    [...document.querySelectorAll(".key text")]
      .sort((a, b) => a.getBoundingClientRect().y - b.getBoundingClientRect().y)
      .map((label) => label.textContent)
      .join(" "),
  );

/** The text or class of each element that matches, and is not wholly within `frame` or the screen. */
const outOfView = (selector, frame = null) =>
  browser.evaluate(
    (wanted, framing) => {
      const screen = new DOMRect(0, 0, document.documentElement.clientWidth, window.innerHeight);
      const limit = framing ? document.querySelector(framing).getBoundingClientRect() : screen;
      const elements = [...document.querySelectorAll(wanted)];
      if (elements.length === 0) return ["nothing matches"];
      return elements
        .filter((element) => {
          const { left, right, top, bottom } = element.getBoundingClientRect();
          return left < limit.left || right > limit.right || top < limit.top || bottom > limit.bottom;
        })
        .map((element) => element.textContent || element.getAttribute("class"));
    },
    selector,
    frame,
  );

const middleOf = (selector) =>
  browser.evaluate((wanted) => {
    const { x, y, width, height } = document.querySelector(wanted).getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }, selector);

const scrollToBottomEdge = (selector) =>
  browser.evaluate((wanted) => document.querySelector(wanted).scrollIntoView(false), selector);

/** Clicks a button where it stands, and checks that it is still there once `shown` has `text`. */
async function clickInPlace(button, shown, text) {
  const point = await middleOf(button);
  await browser.clickAt(point);
  await browser.waitForText(shown, text);
  assert.deepEqual(await middleOf(button), point, `${button} moved`);
}

/** Clicks a button while the server is suspended, and resumes the server once the page says so. */
async function clickWhileSuspended(button) {
  await browser.evaluate(() => {
    const { setTimeout } = window; // Hurry the page's clock, so as not to wait out its patience.
    window.setTimeout = (action, milliseconds) => setTimeout(action, Math.min(milliseconds, 250));
  });
  server.child.kill("SIGSTOP");
  try {
    await clickInPlace(button, "[role=alert]", /server does not answer/);
    assert.deepEqual(await outOfView("[role=alert]:not(:empty)"), []);
  } finally {
    server.child.kill("SIGCONT");
  }
  await browser.waitForText("[role=alert]", /^\s*$/);
}

async function tabTo(id) {
  for (let presses = 0; presses < 30; ++presses) {
    await browser.press(KEY.tab);
    if ((await browser.evaluate(() => document.activeElement.id)) === id) return;
  }
  assert.fail(`Tab does not reach #${id}`);
}

const tests = {
  async "races every rung by keyboard"() {
    await tabTo("go");
    await browser.press(KEY.enter);
    await browser.waitForText("#race-status", /^PASSED!/);

    const rungs = await browser.texts("#rungs label");
    assert.ok(rungs.includes("stage-pass"));
    assert.deepEqual(await browser.texts("#results th"), [...rungs, "std::sort (host)"]);
    assert.deepEqual(await browser.texts(".verdict"), Array(rungs.length + 1).fill("✓ passed"));
    assert.deepEqual(await browser.errors(), []);

    await browser.press(...Array(7).fill(KEY.right));
    await browser.waitForText("#step-detail", /^Launch 4 of 6: big_flip/);
    if (SCREENSHOT) await writeFile(SCREENSHOT, await browser.screenshot());
  },

  async "runs the chosen device, size, type and rungs"() {
    const lastDevice = (await browser.evaluate(() => document.querySelector("#device").length)) - 1;
    await browser.click("#device option:last-child");
    await browser.click("#size option[value='6']");
    await browser.click("#type option:last-child");
    await browser.click("#rungs [value='xor']");
    await browser.click("#go");
    await browser.waitForText("#race-status", RegExp(`64 f64 keys on device ${lastDevice}`));
    assert.deepEqual((await browser.texts("#results th")).slice(0, 2), ["stage-pass", "ping-pong"]);
  },

  async "charts times to scale, and shows a wrong result"() {
    await browser.evaluate(() => {
      const variants = [{ name: "xor", milliseconds: 8, failure: "index 7 is wrong" }];
      const host = { name: "std::sort", milliseconds: 2, passed: true };
      const report = { passed: false, length: 8, variants, host };
      window.fetch = async () => new Response(JSON.stringify(report));
    });
    await browser.click("#go");
    await browser.waitForText("#race-status", /^FAILED/);
    await browser.waitForText("#race-error", /xor: index 7 is wrong/);
    assert.deepEqual(await browser.texts(".verdict"), ["✗ WRONG", "✓ passed"]);
    const [slow, fast] = await browser.evaluate(() =>
      [...document.querySelectorAll("#results .bar")].map((bar) => bar.offsetWidth),
    );
    assert.equal(Math.round(slow / fast), 4);
  },

  async "charts a GPU's recorded times at each size, and warns of the CPU's"() {
    await browser.waitForText("#gpus caption", /^2¹⁴ keys on \S/);
    await browser.click("#recorded-size option:last-child");
    await browser.waitForText("#gpus caption", /^2²⁴ keys on \S/);
    const widths = await browser.evaluate(() =>
      Object.fromEntries(
        [...document.querySelector("#gpus tbody").rows].map((row) => [
          row.cells[0].textContent,
          row.querySelector(".bar").offsetWidth,
        ]),
      ),
    );
    assert.ok(widths.tuned < widths["stage-pass"]);

    await browser.waitForText("#recorded .hint", /u32.*vendor.*rocPRIM or CUB/s);
    const { gpus } = await (await fetch(`${server.announced}api/recorded`)).json();
    assert.doesNotMatch(JSON.stringify(gpus), /--type/, "the page says that the keys are u32");

    const { emulated } = await (await fetch(`${server.announced}api/choices`)).json();
    const warning = emulated ? ["On the CPU, these times rank nothing."] : [];
    assert.deepEqual(await browser.texts("#emulated"), warning);
  },

  async "charts each GPU that has the size, and keeps its name as text"() {
    const offer = (gpus) =>
      browser.evaluate(async (all) => (await import("/recorded.js")).offerRecorded(all), gpus);
    const job = (name, rung) => ({ job: name, rungs: [{ name: rung, milliseconds: 1 }] });
    await offer([
      { device: "<b>A</b>", jobs: [job("2^4 keys", "xor")] },
      { device: "B", jobs: [job("2^5 keys", "xor")] },
      { device: "C", jobs: [job("2^4 keys", "wave")] },
    ]);
    assert.deepEqual(await browser.texts("#gpus caption"), ["2⁴ keys on <b>A</b>", "2⁴ keys on C"]);
    assert.deepEqual(await browser.texts("#gpus tbody th"), ["xor", "wave"]);
    await offer([]);
    assert.deepEqual(await browser.texts("#recorded"), []);
  },

  async "explains a bad request, and then runs a good one"() {
    for (const rung of await browser.texts("#rungs label")) {
      await browser.click(`#rungs [value='${rung}']`);
    }
    await browser.click("#go");
    await browser.waitForText("#race-error", /at least one rung/);
    await browser.click("#rungs [value='tuned']");
    await browser.click("#go");
    await browser.waitForText("#race-status", /^PASSED!/);
    assert.deepEqual(await browser.texts("#race-error"), [""]);
  },

  async "steps typed keys forward and back"() {
    await browser.replaceText("#keys", `nan, 10, 9.50, -3, 2${KEY.enter}`);
    await browser.waitForText("#step-detail", /^11 comparators, 6 passes, 3 launches/);
    assert.equal(await barsOnScreen(), "nan 10 9.50 -3 2");

    await browser.press(KEY.right);
    await browser.waitForText("#step-name", /^Stage 0, pass 0: flip of height 2/);
    await browser.waitForText("#step-detail", /^Launch 1 of 3: local_sort.* 2 of 2/);
    assert.equal(await barsOnScreen(), "10 nan -3 9.50 2");

    await browser.press(...Array(9).fill(KEY.right));
    await browser.waitForText("#step-detail", /^Launch 3 of 3: local_disperse.*Sorted/);
    assert.equal(await barsOnScreen(), "-3 2 9.50 10 nan");

    await browser.press(KEY.left, KEY.left, KEY.left, KEY.left);
    await browser.click("#back");
    assert.equal(await barsOnScreen(), "10 nan -3 9.50 2");
    await browser.click("#restart");
    assert.equal(await barsOnScreen(), "nan 10 9.50 -3 2");
  },

  async "plays to the end"() {
    await browser.replaceText("#keys", `3 2 1${KEY.enter}`);
    await browser.waitForText("#step-detail", /^3 comparators/);
    await browser.click("#play");
    await browser.waitForText("#step-detail", /Sorted/);
    assert.equal(await barsOnScreen(), "1 2 3");
    assert.deepEqual(await browser.texts("#play"), ["Play"]);
  },

  async "every control acts on the keys in the field"() {
    await browser.replaceText("#keys", "7 5 6");
    await browser.click("#shuffle");
    await browser.waitForText("#step-detail", /^3 comparators/);
    assert.deepEqual((await barsOnScreen()).split(" ").sort(), ["5", "6", "7"]);

    await browser.replaceText("#keys", "9 8 1 0");
    await browser.click("#forward");
    await browser.waitForText("#step-detail", /2 of 2/);
    assert.equal(await barsOnScreen(), "8 9 0 1");

    await browser.replaceText("#keys", "4 3");
    await browser.click("#play");
    await browser.waitForText("#step-detail", /Sorted/);
    assert.equal(await barsOnScreen(), "3 4");
  },

  async "keeps the step when the workgroup changes, and steps on from there"() {
    await browser.press(KEY.right, KEY.right, KEY.right, KEY.right);
    await tabTo("workgroup");
    await browser.press(KEY.down);
    await browser.waitForText("#step-detail", /^Launch 1 of 3/);
    await browser.waitForText("#step-name", /^Stage 2, pass 0/);
    await browser.press(KEY.right);
    await browser.waitForText("#step-name", /^Stage 2, pass 1/);
    assert.equal(await browser.evaluate(() => document.querySelector("#workgroup").value), "4");
  },

  async "agrees with its form after a visit to another page"() {
    await browser.click("#workgroup option:last-child");
    await browser.waitForText("#step-detail", /1 launch\./);
    await browser.open(`${server.announced}icon.svg`);
    await browser.back();
    const workgroup = await browser.evaluate(() => document.querySelector("#workgroup").value);
    await browser.waitForText("#step-detail", workgroup === "16" ? /1 launch\./ : /6 launches/);
  },

  async "shows a race's progress, and cancels it though the server is suspended for a while"() {
    await browser.click("#size option:first-child");
    await browser.click("#go");
    await browser.waitForText("#race-status", /^PASSED!/);
    await browser.click("#size option:last-child");
    await browser.click("#go");
    await browser.waitForText("#race-status", /^Sorting: \S+, rung \d of/);
    assert.deepEqual(await browser.texts("#results th"), []);
    await clickWhileSuspended("#cancel");
    await browser.waitForText("#race-status", /^Cancelled/);
    await browser.click("#size option:first-child");
    await browser.click("#go");
    await browser.waitForText("#race-status", /^PASSED! 2 /);
  },

  async "loads new keys when a suspended server resumes"() {
    await browser.replaceText("#keys", "2 1");
    await clickWhileSuspended("#forward");
    await browser.waitForText("#step-detail", /1 of 1\. Sorted/);
  },

  async "moves no button from under the pointer"() {
    const setKeys = (keys) =>
      browser.evaluate((text) => (document.querySelector("#keys").value = text), keys);
    // At 960 pixels, a step's text takes one more line than the input's.
    for (const [width, height] of [[1280, 720], [960, 720], [390, 844]]) {
      await browser.resize(width, height);
      await setKeys("4 3 2 1");
      await scrollToBottomEdge("#keys-form");
      await clickInPlace("#keys-form button", "#step-detail", /^6 comparators/);
      await scrollToBottomEdge("#forward");
      for (const name of [/0, pass 0/, /1, pass 0/, /1, pass 1/]) {
        await clickInPlace("#forward", "#step-name", name);
      }
      await setKeys("x");
      await clickInPlace("#back", "#keys-error", /not a number/);
      await setKeys("1, 5"); // Fewer wires make the page shorter.
      await scrollToBottomEdge("body");
      await clickInPlace("#restart", "#step-detail", /^1 comparator/);
    }
  },

  async "shows a phone the result of Go, with its columns apart"() {
    await browser.resize(390, 844);
    await browser.click("#size option:first-child");
    await clickInPlace("#go", "#race-status", /^PASSED!/);
    assert.deepEqual(await outOfView("#race-status, #results tr:nth-child(-n + 6)"), []);
    const crowded = await browser.evaluate(() => {
      const textBox = (cell) => {
        const range = new Range();
        range.selectNodeContents(cell);
        return range.getBoundingClientRect();
      };
      return [...document.querySelectorAll(".number + .number")]
        .filter((cell) => textBox(cell).left - textBox(cell.previousElementSibling).right < 8)
        .map((cell) => cell.textContent);
    });
    assert.deepEqual(crowded, []);
    await browser.click("summary");
    await browser.click("#rungs [value='xor']");
    assert.equal(await browser.evaluate(() => document.querySelector("[value='xor']").checked), false);
  },

  async "keeps the results and every pass in view on a phone, a tablet and a laptop"() {
    await browser.click("#size option:first-child");
    await browser.click("#go");
    await browser.waitForText("#race-status", /^PASSED!/);
    assert.deepEqual(await outOfView(".key", "#network"), []);
    const keys = Array.from({ length: 32 }, (_, index) => 1000 - 7 * index).join(", ");
    for (const [width, height] of [[390, 844], [768, 1024], [1280, 720]]) {
      await browser.resize(width, height);
      await browser.evaluate(() => window.scrollTo(0, 0));
      assert.deepEqual(await outOfView("tbody :is(th, td, .lane), caption, #rungs span", "section"), []);
      await browser.replaceText("#keys", `${keys}${KEY.enter}`);
      await browser.waitForText("#step-detail", /^240 comparators/);
      await browser.evaluate(() => window.scrollTo(0, 0));
      for (let pass = 0; pass < 15; ++pass) {
        await browser.press(KEY.right);
        assert.deepEqual(await outOfView(".key, .pass.current, #play, #step-detail"), []);
      }
      await browser.waitForText("#step-detail", /Sorted/);
    }
  },

  async "explains each rung and each kind of launch"() {
    assert.match((await browser.texts("#rungs span")).join("\n"), /the near passes in shared memory/);
    const named = await browser.texts("#legend b");
    const kinds = await browser.evaluate(() =>
      [...document.querySelectorAll(".band")].map((band) => band.parentNode.getAttribute("class")),
    );
    assert.deepEqual([...new Set(kinds)].sort(), named.sort());
  },

  async "reads commas as a key file does"() {
    await browser.replaceText("#keys", `1,000 2,500${KEY.enter}`);
    await browser.waitForText("#keys-error", /^“1,000” is ambiguous/);
    await browser.replaceText("#keys", `1,5${KEY.enter}`);
    await browser.waitForText("#keys-error", /^“1,5” is ambiguous/);
  },

  async "regroups the launches for another workgroup"() {
    await browser.click("#workgroup option:last-child");
    await browser.waitForText("#step-detail", /^80 comparators, 10 passes, 1 launch\./);
  },

  async "keeps what is typed as text"() {
    await browser.replaceText("#keys", `1 <b>2</b>${KEY.enter}`);
    await browser.waitForText("#keys-error", /^“<b>2<\/b>” is not a number/);
  },

  // This stops the server, so it comes last.
  async "says when the server has gone"() {
    server.child.kill();
    await once(server.child, "exit");
    await browser.click("#go");
    await browser.waitForText("#race-error", /does not answer/);
  },
};

try {
  for (const [name, test] of Object.entries(tests)) {
    console.log(name);
    await browser.resize(1360, 1400);
    await browser.open(server.announced);
    await browser.waitForText("#rungs", /tuned/);
    await browser.waitForText("#gpus", /tuned/);
    await browser.waitForText("#step-name", /input/);
    await test();
  }
} finally {
  server.child.kill();
  await browser.quit();
}
