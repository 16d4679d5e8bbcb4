// The main plot: plotly once things have settled, and an overlay while they move.

import { make } from "./dom.js";
import { paint } from "./paint.js";

const ASPECT = 4 / 3;
const MANY_POINTS = 250; // past this the overlay keeps the markers, as SVG would be slow
export const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false, scrollZoom: false };

export class Plot {
  graph = make("div", { className: "graph", "aria-hidden": "true" });
  overlay = make("canvas", { className: "overlay" });
  cursor = make("div", { className: "cursor", hidden: true });
  badge = make("div", { className: "badge" });
  element = make("div", { className: "plot", tabIndex: 0, role: "application" },
    this.graph, this.overlay, this.cursor, this.badge);
  #axes = null;

  /** Take the largest size that fits, with the area inside the axes at 4:3. */
  #measure({ margin, xaxis, yaxis }, room) {
    const inner = Math.floor(Math.min(room.width - margin.l - margin.r,
      (room.height - margin.t - margin.b) * ASPECT) / 4) * 4;
    this.area = { left: margin.l, top: margin.t, width: inner, height: inner / ASPECT };
    this.view = [...xaxis.range, ...yaxis.range];
    return { width: inner + margin.l + margin.r, height: inner / ASPECT + margin.t + margin.b };
  }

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

  draw({ data, layout }, room, moving) {
    const size = this.#measure(layout, room);
    const axes = JSON.stringify([layout, size]);
    if (moving && axes === this.#axes) return this.paint(data);
    this.#axes = axes;
    Object.assign(this.element.style, { width: `${size.width}px`, height: `${size.height}px` });
    const count = data.reduce((sum, trace) => sum + (trace.meta ? trace.x.length : 0), 0);
    const painted = count > MANY_POINTS ? data.slice(data.findIndex((trace) => trace.meta)) : [];
    const traces = data.map((trace) => (painted.includes(trace) ? { ...trace, mode: "none" } : { ...trace }));
    window.Plotly.react(this.graph, traces, { ...structuredClone(layout), ...size }, CONFIG);
    const drawing = this.graph.querySelector(".main-svg");
    if (drawing.nextSibling !== this.overlay) drawing.after(this.overlay); // under the hover labels
    this.paint(painted);
    this.element.classList.remove("moving");
  }

  /** Show these traces in place of plotly's. */
  paint(traces) {
    const { area, overlay } = this;
    const [width, height] = [area.left + area.width, area.top + area.height];
    const pixels = [Math.ceil(width * devicePixelRatio), Math.ceil(height * devicePixelRatio)];
    if (overlay.width !== pixels[0] || overlay.height !== pixels[1]) {
      [overlay.width, overlay.height] = pixels;
      overlay.style.width = `${pixels[0] / devicePixelRatio}px`;
    }
    const pen = overlay.getContext("2d");
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.rect(area.left, area.top, area.width, area.height);
    pen.clip();
    paint(pen, traces, this.toX, this.toY);
    this.element.classList.add("moving");
  }

  showCursor(place) {
    this.cursor.hidden = !place;
    if (place) Object.assign(this.cursor.style, { left: `${this.toX(place[0])}px`, top: `${this.toY(place[1])}px` });
  }
}
