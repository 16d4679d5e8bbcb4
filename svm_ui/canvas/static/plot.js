// The main plot: plotly once things have settled, and an overlay while they move.

import { paintAxes } from "./axes.js";
import { make } from "./dom.js";
import { hasPlotly } from "./library.js";
import { cleared, paint } from "./paint.js";

const POINTING = 5; // pixels from a line or a ring that count as on it
const MANY_POINTS = 250; // past this the overlay keeps the markers, as SVG would be slow
export const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false, scrollZoom: false };

export class Plot {
  graph = make("div", { className: "graph", "aria-hidden": "true" });
  axes = make("canvas", { className: "axes", hidden: true });
  overlay = make("canvas", { className: "overlay" });
  glow = make("canvas", { className: "glow", hidden: true });
  cursor = make("div", { className: "cursor", hidden: true });
  badge = make("div", { className: "badge" });
  element = make("div", { className: "plot", tabIndex: 0, role: "application" },
    this.axes, this.graph, this.overlay, this.glow, this.cursor, this.badge);
  #frame = null;
  #traces = [];
  #lit = "";

  toX = (x) => this.area.left + (x - this.view[0]) / (this.view[1] - this.view[0]) * this.area.width;
  toY = (y) => this.area.top + (this.view[3] - y) / (this.view[3] - this.view[2]) * this.area.height;

  /** The place at so many pixels from the element's corner, kept inside the axes. */
  placeAt(left, top) {
    const within = (share) => Math.min(Math.max(share, 0), 1);
    const [x0, x1, y0, y1] = this.view;
    return [x0 + within((left - this.area.left) / this.area.width) * (x1 - x0),
      y1 - within((top - this.area.top) / this.area.height) * (y1 - y0)];
  }

  contains(left, top) {
    const { area } = this;
    return left >= area.left && left <= area.left + area.width && top >= area.top && top <= area.top + area.height;
  }

  /** `size` has the whole plot's width and height, and the margin round its axes. */
  aim(view, size) {
    const { l, r, t, b } = size.margin;
    this.area = { left: l, top: t, width: size.width - l - r, height: size.height - t - b };
    this.view = view;
    this.element.classList.toggle("narrow", t > r);
    Object.assign(this.element.style, { width: `${size.width}px`, height: `${size.height}px` });
  }

  paintAxes(size, axes) {
    this.axes.hidden = false;
    paintAxes(this.axes, this, size, axes);
  }

  /** If the axes are as they were, `quickly` only paints. Until plotly has come, `axes` are painted too. */
  draw({ data, layout }, size, quickly, axes) {
    this.aim([...layout.xaxis.range, ...layout.yaxis.range], size);
    this.#traces = data;
    if (this.#lit) this.showLit(this.#lit);
    if (!hasPlotly()) {
      const { font, xaxis } = layout;
      this.paintAxes(size, { ...axes, colours: { grid: xaxis.gridcolor, frame: xaxis.linecolor, text: font.color }, font: font.size });
      return this.paint(data);
    }
    const frame = JSON.stringify([layout, size]);
    if (quickly && frame === this.#frame) return this.paint(data);
    this.#frame = frame;
    this.axes.hidden = true;
    const count = data.reduce((sum, trace) => sum + (trace.meta ? trace.x.length : 0), 0);
    const painted = count > MANY_POINTS ? data.slice(data.findIndex((trace) => trace.meta)) : [];
    const traces = data.map((trace) => (painted.includes(trace) ? { ...trace, mode: "none" } : { ...trace }));
    window.Plotly.react(this.graph, traces, structuredClone({ ...layout, ...size }), CONFIG);
    const drawing = this.graph.querySelector(".main-svg");
    if (drawing.nextSibling !== this.overlay) drawing.after(this.overlay); // under the hover labels
    this.paint(painted);
    this.element.classList.remove("moving");
  }

  get isOnlyPainted() { return this.element.classList.contains("moving"); }

  /** Show these traces in place of plotly's. */
  paint(traces) {
    paint(cleared(this.overlay, this.area), traces, this.toX, this.toY);
    this.element.classList.add("moving");
  }

  /** Put a halo on whatever stands for this symbol. */
  showLit(symbol) {
    this.#lit = symbol;
    this.glow.hidden = !symbol;
    if (!symbol) return;
    const wider = (line) => ({ ...line, width: line.width + 7, dash: "solid" });
    const halos = this.#traces.filter((trace) => trace.symbol === symbol && trace.mode !== "text").map(({ meta, marker, line, ...trace }) =>
      (marker ? { ...trace, marker: { ...marker, line: wider({ ...marker.line, color: marker.color }) } } : { ...trace, line: wider(line) }));
    paint(cleared(this.glow, this.area), halos, this.toX, this.toY);
  }

  /** The symbol of the topmost line or ring at these pixels. Every point has a class, so those do not count. */
  symbolAt(left, top) {
    const isNear = ({ x, y, marker }) => x.some((_, n) => {
      if (x[n] === null) return false;
      const [px, py] = [left - this.toX(x[n]), top - this.toY(y[n])];
      if (marker || (x[n + 1] ?? null) === null) return Math.hypot(px, py) < POINTING + (marker ? (marker.size[n] ?? marker.size) / 2 : 0);
      const [dx, dy] = [this.toX(x[n + 1]) - this.toX(x[n]), this.toY(y[n + 1]) - this.toY(y[n])];
      const share = Math.min(Math.max((px * dx + py * dy) / (dx * dx + dy * dy), 0), 1);
      return Math.hypot(px - share * dx, py - share * dy) < POINTING;
    });
    return this.#traces.findLast((trace) => trace.symbol && !trace.meta && isNear(trace))?.symbol;
  }

  showCursor(place) {
    this.cursor.hidden = !place;
    if (place) Object.assign(this.cursor.style, { left: `${this.toX(place[0])}px`, top: `${this.toY(place[1])}px` });
  }
}
