// The form that runs the rungs on a device.
import { ask } from "./api.js";
import { chartRows } from "./chart.js";
import { byId, html, markUnavailable } from "./dom.js";

const withCommas = (number) => number.toLocaleString("en");
const superscript = (number) => String(number).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]);

function offer(choices) {
  byId("emulated").hidden = !choices.emulated;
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
    byId("rungs").append(html("label", { title: idea }, box, name));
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

let racing = false;

async function race(event) {
  event.preventDefault();
  if (racing) return;
  racing = true;
  markUnavailable(byId("go"), true);
  byId("race-error").textContent = "";
  byId("race-status").textContent = "Sorting…";
  try {
    show(await ask("sort", chosen()));
  } catch (error) {
    byId("chart").hidden = true;
    byId("race-status").textContent = "";
    byId("race-error").textContent = error.message;
  }
  racing = false;
  markUnavailable(byId("go"), false);
}

byId("race-form").addEventListener("submit", race);
try {
  offer(await ask("choices"));
} catch (error) {
  byId("race-error").textContent = error.message;
}
