// The form that runs the rungs on a device.
import { ask } from "./api.js";
import { chartRows } from "./chart.js";
import { byId, html, markUnavailable, superscript } from "./dom.js";

const MILLISECONDS_PER_POLL = 250;
const SMALL_SCREEN = matchMedia("(max-width: 44rem), (max-height: 40rem)");

const withCommas = (number) => number.toLocaleString("en");

function offer(choices) {
  byId("emulated").hidden = !choices.emulated;
  byId("chart").classList.toggle("emulated", choices.emulated);
  for (const { index, name } of choices.devices) {
    byId("device").add(new Option(`${index}: ${name}`, index));
  }
  for (let log2 = 1; log2 <= choices.max_log2length; ++log2) {
    byId("size").add(new Option(`2${superscript(log2)} = ${withCommas(2 ** log2)}`, log2));
  }
  byId("size").value = choices.default_log2length;
  for (const type of choices.types) byId("type").add(new Option(type));
  for (const { name, idea } of choices.rungs) {
    const box = html("input", { type: "checkbox", value: name, checked: "" });
    byId("rungs").append(html("div", {}, html("label", {}, box, name), html("span", {}, idea)));
  }
}

function chosen() {
  return {
    device: Number(byId("device").value),
    log2length: Number(byId("size").value),
    type: byId("type").value,
    rungs: [...byId("rungs").querySelectorAll(":checked")].map((box) => box.value),
  };
}

function show(report) {
  byId("results").replaceChildren(...chartRows(report));
  byId("chart").hidden = false;
  byId("race-status").textContent =
    `${report.passed ? "PASSED!" : "FAILED:"} ${withCommas(report.length)} ${report.type} keys ` +
    `on device ${report.device_index}, ${report.device}.`;
  byId("race-error").textContent = report.variants
    .filter((rung) => !rung.passed)
    .map((rung) => `${rung.name}: ${rung.failure}.`)
    .join(" ");
}

let running = null; // The race that is on: its rungs, and whether it is to be cancelled.

async function followProgress(watched) {
  while (running === watched) {
    // Said anew each time, as the first may reach the server before the sort does.
    if (watched.isCancelled) await ask("cancel", {});
    const { rung } = await ask("progress");
    const done = watched.rungs.indexOf(rung);
    if (running === watched && done >= 0 && !watched.isCancelled) {
      byId("progress").value = (done + 0.5) / watched.rungs.length;
      byId("race-status").textContent = `Sorting: ${rung}, rung ${done + 1} of ${watched.rungs.length}…`;
    }
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_PER_POLL));
  }
}

function setRunning(race) {
  running = race;
  markUnavailable(byId("go"), race !== null);
  if (!race && document.activeElement === byId("cancel")) byId("go").focus({ preventScroll: true });
  byId("racing").hidden = race === null;
  byId("progress").value = 0;
}

async function race(event) {
  event.preventDefault();
  if (running) return;
  const request = chosen();
  setRunning({ rungs: request.rungs, isCancelled: false });
  // The list would push the result off the screen, and scrolling would move Go and Cancel.
  if (SMALL_SCREEN.matches && request.rungs.length > 0) byId("rung-list").open = false;
  byId("chart").hidden = true;
  byId("race-error").textContent = "";
  byId("race-status").textContent = "Sorting…";
  const report = ask("sort", request);
  followProgress(running).catch(() => {}); // The sort's own request reports a lost server.
  try {
    show(await report);
  } catch (error) {
    byId("race-status").textContent = running.isCancelled ? "Cancelled." : "";
    byId("race-error").textContent = running.isCancelled ? "" : error.message;
  }
  setRunning(null);
}

function cancel() {
  running.isCancelled = true;
  byId("race-status").textContent = "Cancelling…";
}

byId("race-form").addEventListener("submit", race);
byId("cancel").addEventListener("click", cancel);
window.addEventListener("pagehide", () => running && navigator.sendBeacon("api/cancel", "{}"));
try {
  offer(await ask("choices"));
} catch (error) {
  byId("race-error").textContent = error.message;
}
