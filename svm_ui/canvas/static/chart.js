// The step's chart or 3-D view.

import { make } from "./dom.js";
import { hasPlotly } from "./library.js";
import { cleared, paint } from "./paint.js";
import { CONFIG } from "./plot.js";
import { hold } from "./pointer.js";

const DEGREES_PER_PIXEL = 0.4;

function emphasised(trace) {
  const { line, marker, type } = trace;
  if (type === "bar") return { ...trace, marker: { ...marker, line: { color: marker.color, width: 6 } } };
  return marker ? { ...trace, marker: { ...marker, size: 1.5 * marker.size } } : { ...trace, line: { ...line, width: 2.4 * line.width } };
}

export class Chart {
  graph = make("div", { className: "chart", role: "img" });
  overlay = make("canvas", { className: "painting" });
  progress = make("progress", { max: 1, "aria-label": "Progress" });
  element = make("div", { className: "beside" }, this.graph, this.overlay, this.progress);
  #wanted = { chart: null };
  #lit = "";
  #drawn = "";
  #due = 0;
  #timer = null;

  constructor(store, light) {
    Object.assign(this, { store, light });
    this.graph.addEventListener("click", (event) => this.#choose(event));
    this.graph.addEventListener("pointerdown", (event) => this.#turn(event));
  }

  /** The plot is painted first. While it is being dragged, the chart takes at most a quarter of the time. */
  show(chart, size, progress) {
    const isComing = Boolean(chart) && !hasPlotly();
    this.progress.hidden = progress === null && !isComing;
    if (isComing) this.progress.removeAttribute("value");
    else this.progress.value = progress ?? 0;
    this.element.style.height = `${size.height}px`;
    this.element.classList.toggle("empty", !chart);
    this.#wanted = { chart, size };
    clearTimeout(this.#timer);
    if (this.store.moving && chart?.angles && this.graph.ariaLabel === chart.description && this.graph.on) return this.#paint(chart.data);
    const wait = this.store.isPlotMoving ? this.#due - performance.now() : 0;
    if (chart && wait > 0) this.#timer = setTimeout(() => this.show(chart, size, progress), wait);
    else this.#draw();
  }

  showLit(symbol) {
    this.#lit = symbol;
    this.#draw();
  }

  /** Apply the target nearest to a click. Plotly's own click event needs a hover first, and a finger has none. */
  #choose({ clientX, clientY }) {
    const targets = this.#wanted.chart?.targets;
    if (!targets?.length || !hasPlotly()) return;
    const area = this.graph.querySelector(".nsewdrag").getBoundingClientRect();
    const along = ({ range: [low, high] }, share) => low + share * (high - low);
    const x = along(this.graph.layout.xaxis, (clientX - area.left) / area.width);
    const y = along(this.graph.layout.yaxis, (area.bottom - clientY) / area.height);
    const away = ({ at }) => Math.hypot(at[0] - x, at[1] - y);
    this.store.apply(targets.reduce((best, each) => (away(each) < away(best) ? each : best)).patch);
  }

  /** A drag turns a 3-D view. Its angles are settings of the step, so links and exports keep them. */
  #turn({ clientX, clientY, button }) {
    const angles = this.#wanted.chart?.angles;
    if (!angles || button !== 0) return;
    const by = (angle, pixels) => Math.round(angle + DEGREES_PER_PIXEL * pixels);
    hold(this.store, (now) => this.store.apply({ values: { turn: by(angles.turn, now.clientX - clientX) % 360, tilt: by(angles.tilt, clientY - now.clientY) } }));
  }

  /** A 3-D view keeps its axes, so mid-gesture it can be painted over them, as the plot is. */
  #paint(traces) {
    const [whole, { x, y, width, height }] = [this.element, this.graph.querySelector(".nsewdrag")].map((each) => each.getBoundingClientRect());
    const area = { left: x - whole.x, top: y - whole.y, width, height };
    const share = ({ range: [low, high] }, value) => (value - low) / (high - low);
    const { xaxis, yaxis } = this.graph.layout;
    paint(cleared(this.overlay, area), traces, (at) => area.left + width * share(xaxis, at), (at) => area.top + height * (1 - share(yaxis, at)));
    this.element.classList.add("painted");
  }

  #draw() {
    if (!hasPlotly()) return;
    this.element.classList.remove("painted");
    const { Plotly } = window;
    const { graph } = this;
    const { chart, size } = this.#wanted;
    const isLit = ({ symbol }) => symbol === this.#lit;
    const drawn = JSON.stringify([chart, chart && [size, chart.data.map(isLit)]]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    graph.hidden = !chart;
    if (!chart) return Plotly.purge(graph);
    if (graph.ariaLabel !== chart.description) Plotly.purge(graph); // or it would keep the last chart's margins
    const [started, isNew] = [performance.now(), !graph.on];
    const data = chart.data.map((trace) => ({ ...(isLit(trace) ? emphasised(trace) : trace), ...(trace.symbol && trace.hoverinfo === "skip" && { hoverinfo: "none" }) }));
    graph.setAttribute("aria-label", chart.description);
    graph.classList.toggle("clickable", chart.targets.length > 0);
    graph.classList.toggle("turnable", Boolean(chart.angles));
    Plotly.react(graph, data, { ...structuredClone(chart.layout), ...size }, CONFIG);
    if (isNew) {
      graph.on("plotly_hover", ({ points }) => points[0].data.symbol === "t" || this.light(points[0].data.symbol));
      graph.on("plotly_unhover", () => this.light());
    }
    this.#due = performance.now() + 3 * (performance.now() - started);
  }
}
