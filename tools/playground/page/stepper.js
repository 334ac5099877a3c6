// The form and the buttons that walk the learner's keys through the network.
import { ask } from "./api.js";
import { byId, markUnavailable } from "./dom.js";
import { Picture } from "./picture.js";
import { stepsOf } from "./steps.js";

const MILLISECONDS_PER_STEP = 1100;

let loaded = null; // The network on show, with its steps and its picture.
let position = 0;
let player = null;
let loadsBegun = 0;

const lastPosition = () => loaded.steps.length - 1;

function describe(step) {
  const { launches, counts } = loaded.network;
  const ending = position === lastPosition() ? " Sorted." : "";
  if (!step.pass) return ["The input", `${counts}.${ending}`];
  return [
    step.pass.name[0].toUpperCase() + step.pass.name.slice(1),
    `Launch ${step.launchNumber} of ${launches.length}: ${step.launch.kind}. ` +
      `Comparators that swapped: ${step.swaps.length} of ${step.pass.comparators.length}.${ending}`,
  ];
}

function goTo(wanted) {
  if (!loaded) return;
  position = Math.min(Math.max(wanted, 0), lastPosition());
  const step = loaded.steps[position];
  loaded.picture.show(step);
  [byId("step-name").textContent, byId("step-detail").textContent] = describe(step);
  const keys = step.order.map((key) => loaded.network.keys[key].text);
  byId("network").setAttribute("aria-label", `Keys on the wires: ${keys.join(" ")}`);
  markUnavailable(byId("restart"), position === 0);
  markUnavailable(byId("back"), position === 0);
  markUnavailable(byId("forward"), position === lastPosition());
}

function pause() {
  clearInterval(player);
  player = null;
  byId("play").textContent = "Play";
}

function play() {
  if (!loaded) return;
  const advance = () => {
    goTo(position === lastPosition() ? 0 : position + 1);
    if (position === lastPosition()) pause();
  };
  player = setInterval(advance, MILLISECONDS_PER_STEP);
  byId("play").textContent = "Pause";
  advance();
}

function pauseAt(wanted) {
  pause();
  goTo(wanted);
}

async function load() {
  const thisLoad = ++loadsBegun; // Answers may come out of order, and only the latest counts.
  try {
    const request = { keys: byId("keys").value, workgroup: Number(byId("workgroup").value) };
    const network = await ask("network", request);
    if (thisLoad !== loadsBegun) return;
    loaded = { network, steps: stepsOf(network), picture: new Picture(byId("network"), network) };
    byId("keys-error").textContent = "";
    pauseAt(0);
  } catch (error) {
    if (thisLoad === loadsBegun) byId("keys-error").textContent = error.message;
  }
}

function shuffle() {
  if (!loaded) return;
  const texts = loaded.network.keys.map((key) => key.text);
  for (let last = texts.length - 1; last > 0; --last) {
    const other = Math.floor(Math.random() * (last + 1));
    [texts[last], texts[other]] = [texts[other], texts[last]];
  }
  byId("keys").value = texts.join(" ");
  load();
}

function stepByArrow(event) {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const meansSomethingElse =
    event.target.matches("#keys, select") || event.altKey || event.ctrlKey || event.metaKey;
  if (!move || meansSomethingElse) return;
  event.preventDefault();
  pauseAt(position + move);
}

byId("keys-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  await load();
  if (!byId("keys-error").textContent) byId("forward").focus();
});
byId("workgroup").addEventListener("change", load);
byId("shuffle").addEventListener("click", shuffle);
byId("restart").addEventListener("click", () => pauseAt(0));
byId("back").addEventListener("click", () => pauseAt(position - 1));
byId("forward").addEventListener("click", () => pauseAt(position + 1));
byId("play").addEventListener("click", () => (player ? pause() : play()));
document.addEventListener("keydown", stepByArrow);
load();
