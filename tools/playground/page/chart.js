// Times as table rows, with a bar for each time.
import { html } from "./dom.js";

function describeTime(milliseconds) {
  if (milliseconds < 1) return `${(milliseconds * 1000).toFixed(1)} µs`;
  if (milliseconds < 1000) return `${milliseconds.toFixed(2)} ms`;
  return `${(milliseconds / 1000).toFixed(2)} s`;
}

function describeSpeed(ratio) {
  if (!Number.isFinite(ratio)) return "–";
  if (ratio < 0.001) return "<0.001×"; // More digits would overflow a phone's column.
  return `${ratio < 10 ? ratio.toPrecision(2) : Math.round(ratio)}×`;
}

/** The cells that every chart has, for one of `results`. Its speed is against `baseline`. */
function cells(label, result, results, baseline) {
  const longest = Math.max(...results.map(({ milliseconds }) => milliseconds));
  const bar = html("div", { class: "bar" });
  bar.style.setProperty("--share", longest > 0 ? result.milliseconds / longest : 0);
  return [
    html("th", { scope: "row" }, label),
    html("td", { class: "bars" }, html("div", { class: "lane" }, bar, describeTime(result.milliseconds))),
    html("td", { class: "number" }, result.launches ?? "–"),
    html("td", { class: "number" }, describeSpeed(baseline.milliseconds / result.milliseconds)),
  ];
}

export function recordedRows(rungs) {
  return rungs.map((rung) => html("tr", {}, ...cells(rung.name, rung, rungs, rungs[0])));
}

export function chartRows({ variants, host }) {
  const results = [...variants, host];
  return results.map((result) => {
    const row = html(
      "tr",
      {},
      ...cells(result === host ? `${result.name} (host)` : result.name, result, results, host),
      html("td", { class: "verdict" }, result.passed ? "✓ passed" : "✗ WRONG"),
    );
    row.classList.toggle("host", result === host);
    row.classList.toggle("wrong", !result.passed);
    return row;
  });
}
