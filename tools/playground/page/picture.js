// The network as SVG. Each key is a dot that travels along the wires and a bar at their end.
import { svg } from "./dom.js";

const WIDTH = 1200;
const WIRES_LEFT = 28;
const LAUNCHES_LEFT = 56;
const LAUNCHES_RIGHT = 930;
const BARS_LEFT = 946;
const WIRES_TOP = 30;
const PASS_MARGIN = 1.6; // In columns.
const DIGIT_WIDTH = 10;

const columnsOf = (launch) =>
  launch.passes.reduce((sum, pass) => sum + pass.columns + PASS_MARGIN, PASS_MARGIN);

export class Picture {
  #rowHeight;
  #columnWidth;
  #height;
  #passes = new Map(); // From a pass to its element, and the x at which its keys come to rest.
  #comparators = new Map();
  #keys;

  constructor(element, { keys, launches }) {
    const columns = launches.reduce((sum, launch) => sum + columnsOf(launch), 0);
    this.#columnWidth = (LAUNCHES_RIGHT - LAUNCHES_LEFT) / columns;
    this.#rowHeight = Math.min(Math.max(368 / keys.length, 17), 44);
    this.#height = WIRES_TOP + keys.length * this.#rowHeight + 4;

    const bands = [];
    const passes = [];
    let x = LAUNCHES_LEFT;
    launches.forEach((launch, index) => {
      const width = columnsOf(launch) * this.#columnWidth;
      bands.push(this.#drawBand(launch.kind, index + 1, x, width));
      passes.push(...this.#drawPasses(launch, x));
      x += width;
    });
    const wires = keys.flatMap((_, wire) => this.#drawWire(wire));
    this.#keys = keys.map((key) => this.#drawKey(key, keys));

    element.setAttribute("viewBox", `0 0 ${WIDTH} ${this.#height}`);
    element.replaceChildren(...bands, ...wires, ...passes, ...this.#keys);
  }

  show(step) {
    for (const [pass, { element }] of this.#passes) {
      element.classList.toggle("current", pass === step.pass);
    }
    for (const [comparator, element] of this.#comparators) {
      element.classList.toggle("swapped", step.swaps.includes(comparator));
    }
    const x = step.pass ? this.#passes.get(step.pass).rest : (WIRES_LEFT + LAUNCHES_LEFT) / 2;
    step.order.forEach((key, wire) => {
      this.#keys[key].style.transform = `translateY(${this.#y(wire)}px)`;
      this.#keys[key].querySelector("circle").style.transform = `translateX(${x}px)`;
    });
  }

  #y(wire) {
    return WIRES_TOP + (wire + 0.5) * this.#rowHeight;
  }

  #drawBand(kind, number, x, width) {
    const name = `${number}: ${kind}`;
    const label = name.length * 7 < width ? name : number;
    return svg(
      "g",
      { class: kind },
      svg("title", {}, `Launch ${name}`),
      svg("rect", { class: "band", x: x + 1, width: width - 2, height: this.#height, rx: 6 }),
      svg("text", { class: "band-name", x: x + width / 2, y: 14 }, label),
    );
  }

  #drawWire(wire) {
    const y = this.#y(wire);
    return [
      svg("text", { class: "wire-number", x: WIRES_LEFT - 6, y }, wire),
      svg("path", { class: "wire", d: `M${WIRES_LEFT} ${y}H${BARS_LEFT}` }),
    ];
  }

  #drawPasses(launch, launchLeft) {
    const margin = PASS_MARGIN * this.#columnWidth;
    let right = launchLeft;
    return launch.passes.map((pass) => {
      const left = right + margin;
      right = left + pass.columns * this.#columnWidth;
      const spotlight = svg("rect", {
        x: left - margin / 4,
        y: WIRES_TOP - 2,
        width: right - left + margin,
        height: this.#height - WIRES_TOP - 1,
        rx: 6,
        "fill-opacity": 0.7,
      });
      const comparators = pass.comparators.map((each) => this.#drawComparator(each, left));
      const element = svg("g", { class: `pass ${launch.kind}` }, spotlight, ...comparators);
      this.#passes.set(pass, { element, rest: right + margin / 4 });
      return element;
    });
  }

  #drawComparator(comparator, passLeft) {
    const x = passLeft + (comparator.column + 0.5) * this.#columnWidth;
    const ends = [this.#y(comparator.low), this.#y(comparator.high)];
    const radius = Math.min(this.#columnWidth / 5, 2.6);
    const element = svg(
      "g",
      {},
      svg("path", { d: `M${x} ${ends[0]}V${ends[1]}` }),
      ...ends.map((y) => svg("circle", { cx: x, cy: y, r: radius })),
    );
    this.#comparators.set(comparator, element);
    return element;
  }

  #drawKey({ text, rank }, keys) {
    const labelWidth = DIGIT_WIDTH * Math.max(...keys.map((key) => key.text.length)) + 10;
    const share = (rank + 1) / keys.length;
    const width = share * (WIDTH - BARS_LEFT - labelWidth);
    const height = this.#rowHeight * 0.72;
    const element = svg(
      "g",
      { class: "key" },
      svg("circle", { r: Math.min(this.#rowHeight * 0.3, this.#columnWidth * 0.55) }),
      svg("rect", { x: BARS_LEFT, y: -height / 2, width, height, rx: 3 }),
      svg("text", { x: BARS_LEFT + width + 6 }, text),
    );
    element.style.setProperty("--hue", 190 + 160 * share);
    return element;
  }
}
