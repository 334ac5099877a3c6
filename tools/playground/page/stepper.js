// The form and the buttons that walk the learner's keys through the network.
import { ask } from "./api.js";
import { byId, markUnavailable } from "./dom.js";
import { Picture } from "./picture.js";
import { stepsOf } from "./steps.js";

const MILLISECONDS_PER_STEP = 1100;

let loaded = null; // The network on show, with the request for it, its steps and its picture.
let position = 0;
let player = null;
let lastAction = Promise.resolve();
let isPointing = false; // Whether the pointer was used more recently than the keyboard.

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

function draw() {
  const controlsHeight = byId("stage").offsetHeight - byId("network").getBoundingClientRect().height;
  const mostHeight = window.innerHeight - controlsHeight - 32;
  loaded.picture = new Picture(byId("network"), loaded.network, mostHeight);
  goTo(position);
}

function stepTo(wanted) {
  pause();
  goTo(wanted);
  // Scrolling would take the button from under the pointer, and the next click would miss.
  if (!isPointing) byId("stage").scrollIntoView({ block: "nearest" });
}

function play() {
  const advance = () => {
    goTo(position + 1);
    if (position === lastPosition()) pause();
  };
  stepTo(position === lastPosition() ? 0 : position + 1);
  if (position === lastPosition()) return;
  player = setInterval(advance, MILLISECONDS_PER_STEP);
  byId("play").textContent = "Pause";
}

/** Brings the picture into line with the form. Only new keys start again from the input. */
async function load() {
  const request = { keys: byId("keys").value, workgroup: Number(byId("workgroup").value) };
  const hasSameKeys = request.keys === loaded?.request.keys;
  if (hasSameKeys && request.workgroup === loaded.request.workgroup) return;
  const network = await ask("network", request);
  loaded = { request, network, steps: stepsOf(network) };
  if (!hasSameKeys) position = 0;
  draw();
}

/** Does `action` on what the form shows, after the actions that were asked for before it. */
function act(action = () => {}) {
  lastAction = lastAction.then(async () => {
    try {
      await load();
      byId("keys-error").textContent = "";
      await action();
    } catch (error) {
      pause();
      byId("keys-error").textContent = error.message;
    }
  });
}

async function shuffle() {
  const texts = loaded.network.keys.map((key) => key.text);
  for (let last = texts.length - 1; last > 0; --last) {
    const other = Math.floor(Math.random() * (last + 1));
    [texts[last], texts[other]] = [texts[other], texts[last]];
  }
  byId("keys").value = texts.join(loaded.request.keys.includes(",") ? ", " : " ");
  await load();
  stepTo(0);
}

function stepByArrow(event) {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const meansSomethingElse =
    event.target.matches("#keys, #race-form select") || event.altKey || event.ctrlKey || event.metaKey;
  if (!move || meansSomethingElse) return;
  event.preventDefault();
  act(() => stepTo(position + move));
}

byId("keys-form").addEventListener("submit", (event) => {
  event.preventDefault();
  act(() => {
    byId("forward").focus({ preventScroll: true });
    stepTo(0);
  });
});
byId("keys").addEventListener("input", () => {
  pause();
  markUnavailable(byId("forward"), false);
});
byId("workgroup").addEventListener("change", () => act());
byId("shuffle").addEventListener("click", () => act(shuffle));
byId("restart").addEventListener("click", () => act(() => stepTo(0)));
byId("back").addEventListener("click", () => act(() => stepTo(position - 1)));
byId("forward").addEventListener("click", () => act(() => stepTo(position + 1)));
byId("play").addEventListener("click", () => act(() => (player ? pause() : play())));
document.addEventListener("keydown", stepByArrow);
document.addEventListener("keydown", () => (isPointing = false));
document.addEventListener("pointerdown", () => {
  isPointing = true;
  // A page that ended above the screen's bottom edge would scroll by itself.
  document.body.style.minHeight = `${window.scrollY + window.innerHeight}px`;
});
window.addEventListener("resize", () => loaded && draw());
window.addEventListener("pageshow", () => act()); // By then, a browser has refilled the form.
