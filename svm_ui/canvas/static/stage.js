// Where things stand, and how large the pictures can be while all of the step stays in view.

import { longestTick, LETTER } from "./axes.js";
import { make } from "./dom.js";

const ASPECT = 4 / 3;
const STACKED_BELOW = 760; // pixels of width
const HEADER = 64; // Streamlit's, which stays on screen as the page scrolls
const SPARE = 26;
const FONT = 13; // as in charts.py
const BADGE = 22;
const UNSEEN_PLOT = 300; // the width of one that the layout leaves out
const SMALL_CHART = 100; // the height of one that is no part of the layout
// The layouts with a chart. `share` is the plot's part of the height on a phone. A chart with
// a `shape` is the large picture, and may be that many times as high as it is wide. `spreads` says
// that on a projector the two take the whole width.
const PAIRS = {
  "scene-first": { share: 0.6 },
  equals: { share: 0.52, spreads: true },
  "chart-first": { share: 0.44, shape: 1 },
  showpiece: { share: 0.36, shape: 1, spreads: true },
  chart: { shape: 0.8 },
  "wide-chart": { share: 0.52, shape: 0.72, spreads: true },
};

function scaleFor(width, presenting) {
  if (presenting) return width < 430 ? { marks: 0.8, type: 1.2 } : width < 640 ? { marks: 1.1, type: 1.35 } : { marks: 1.5, type: 1.55 };
  return width < 430 ? { marks: 0.72, type: 0.92 } : { marks: 1, type: 1 };
}

/** A small plot has no corner to spare, so its badge stands above it. */
function plotWithin(width, height, scale, axes) {
  const l = Math.max(18 + 34 * scale.type * Math.min(scale.marks, 1), FONT * scale.type * (1.7 + LETTER * longestTick(axes)));
  const margin = { l: Math.round(l), r: 8, t: scale.marks < 1 ? BADGE : 8, b: Math.round(14 + 36 * scale.type), autoexpand: false };
  const inner = 4 * Math.floor(Math.min(width - margin.l - margin.r, (height - margin.t - margin.b) * ASPECT) / 4);
  const plot = { width: inner + margin.l + margin.r, height: inner / ASPECT + margin.t + margin.b, margin };
  return { plot, size: { width: inner, marks: scale.marks, text: scale.type } };
}

export class Stage {
  formulas = make("div", { className: "formulas" });
  #held = { key: null };

  constructor(root, { plot, chart, caption, panel, pager, toolbar }) {
    Object.assign(this, { root, chart, caption, panel, pager, toolbar });
    this.scene = make("div", { className: "figure" }, plot.element);
    this.board = make("div", { className: "board" }, this.scene, caption);
    this.element = make("div", { className: "stage" }, this.board, panel.element);
  }

  /** Put the chart, the formulas, the controls and the readout on the board or in the panel. */
  #arrange(layout, presenting) {
    const { root, board, panel, chart } = this;
    const stacked = root.classList.toggle("stacked", root.clientWidth < STACKED_BELOW);
    const hasChart = layout in PAIRS;
    const hasWorking = root.classList.toggle("derives", Boolean(this.formulas.querySelector(".line")));
    const spread = root.classList.toggle("spread", presenting && !stacked && Boolean(PAIRS[layout]?.spreads || hasWorking));
    const underneath = stacked || spread || layout === "problems" || (root.dataset.kind === "lesson" && !presenting);
    root.dataset.layout = layout;
    const put = (element, onBoard, otherwise) => {
      const parent = onBoard ? board : otherwise;
      if (element.parentElement !== parent) parent[element === this.formulas ? "prepend" : "append"](element);
    };
    put(chart.element, hasChart, panel.extras);
    put(this.formulas, underneath || presenting, panel.desk);
    put(panel.controls.element, underneath, panel.desk);
    put(panel.facts, underneath || (hasChart && !presenting), panel.readout);
    const bar = stacked ? panel.element : this.toolbar.element;
    if (this.pager.element.parentElement !== bar) bar.append(this.pager.element);
    return { stacked, hasChart, underneath };
  }

  /** The pictures keep their size for as long as they can: a plot that moved would spoil the aim. */
  fit(picture, view, presenting) {
    if (this.root.matches(".only-plot")) return this.#fitAlone(picture);
    const { layout, facts, axes } = picture;
    const { stacked, hasChart, underneath } = this.#arrange(layout, presenting);
    const { share, shape } = PAIRS[layout] ?? {};
    const key = [view, layout, presenting, this.root.clientWidth, stacked || innerHeight, Math.max(longestTick(axes), 2)].join();
    const formulasBelow = this.formulas.parentElement === this.board && (stacked || layout !== "showpiece");
    const isWhole = facts.length > 0; // at a dead end, there is less to make room for
    if (key === this.#held.key && (this.#held.isWhole || !isWhole || !underneath)) return this.#held;

    this.element.style.removeProperty("--plot-width");
    const height = (element) => element.getBoundingClientRect().height;
    const desk = underneath ? [this.panel.controls.element, this.panel.facts].map(height) : [0];
    const isBesideDesk = layout === "working";
    const isLong = stacked && this.root.matches(".derives"); // on a phone, a derivation is for scrolling through
    const { kind } = this.root.dataset;
    const scrollsToDesk = kind === "homework" || (hasChart && kind === "playground");
    let room = innerHeight - (formulasBelow && !isLong) * height(this.formulas) - SPARE;
    if (stacked) room -= HEADER + (scrollsToDesk ? 0 : desk[0] + desk[1]);
    else if (isBesideDesk) room -= this.#top();
    else room -= this.#top() + Math.max(...desk) + (shape ? 0 : height(this.caption));
    if (layout === "problems") room = stacked ? innerHeight : room - 40; // for a kernel's own sliders
    room = Math.max(room, hasChart && stacked ? 330 : isBesideDesk ? 200 : 250);

    const sceneRoom = stacked && share ? room * share : room;
    const sceneWidth = this.scene.clientWidth || UNSEEN_PLOT;
    const scale = scaleFor(Math.min(sceneWidth, sceneRoom * ASPECT), presenting);
    const { plot, size } = plotWithin(sceneWidth, sceneRoom, scale, axes);
    this.element.style.setProperty("--plot-width", `${plot.width}px`);

    const chart = { width: this.chart.element.clientWidth || this.panel.extras.clientWidth, height: SMALL_CHART };
    const tallest = chart.width * (shape ?? 1);
    if (hasChart) chart.height = Math.floor(stacked ? Math.min(share ? room - plot.height : room, tallest) : shape ? Math.min(room, tallest) : plot.height);
    const chartScale = presenting ? { marks: 1.3, type: chart.width < 600 ? 1.25 : 1.5 } : { marks: 1, type: stacked ? 0.92 : 1 };
    this.#held = { key, isWhole, plot, scale, chart, chartScale, size };
    return this.#held;
  }

  /** In a frame, the plot takes all the room that its few tools leave. A step with no points has its chart there. */
  #fitAlone({ layout, axes }) {
    const key = ["alone", layout, longestTick(axes), innerWidth, innerHeight].join();
    if (key === this.#held.key) return this.#held;
    this.root.dataset.layout = layout === "chart" ? layout : "scene";
    this.board.append(this.chart.element);
    const { clientWidth: width, clientHeight: height } = layout === "chart" ? this.chart.element : this.scene;
    const scale = scaleFor(Math.min(width, height * ASPECT), false);
    return (this.#held = { key, scale, chart: { width, height }, chartScale: scale, ...plotWithin(width, height, scale, axes) });
  }

  /** How far down the screen the pictures begin, with the page scrolled to its top. */
  #top() {
    let { top } = (this.root.matches(".spread") ? this.board : this.element).getBoundingClientRect();
    for (let parent = this.root; parent; parent = parent.parentElement) top += parent.scrollTop;
    return top;
  }

  /** Keep what stands above a slider at its height, so that the slider stays under the pointer. */
  holdStill(slider) {
    const { top } = slider.getBoundingClientRect();
    for (const block of [this.formulas, this.caption, ...this.panel.element.children]) {
      const box = block.getBoundingClientRect();
      if (box.bottom <= top) Object.assign(block.style, { height: `${box.height}px`, overflow: "clip" });
    }
  }

  letGo() {
    for (const block of [this.formulas, this.caption, ...this.panel.element.children]) block.removeAttribute("style");
  }
}
