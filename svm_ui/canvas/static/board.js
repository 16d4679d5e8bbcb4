// A question to the room, as the projector and the phones both show it. It needs no plotly.

import { LETTER, longestTick } from "./axes.js";
import { make, refill, write } from "./dom.js";
import { legendEntry } from "./paint.js";
import { Plot } from "./plot.js";
import { restyled } from "./theme.js";

const ASPECT = 4 / 3;

export class Board {
  plot = new Plot();
  legend = make("div", { className: "legend" });
  note = make("p", { className: "note" });
  frame = make("div", { className: "frame" }, this.plot.element);
  element = make("div", { className: "board" }, this.frame, this.legend, this.note);
  options = make("div", { className: "options", role: "group", "aria-label": "Answers" });

  /** Draw the figure as large as fits. `colours` are the theme's replacements. */
  show(figure, colours, height = Infinity) {
    this.element.hidden = !figure;
    if (!figure) return;
    const guess = Math.min(this.frame.clientWidth, height * ASPECT);
    const font = Math.max(12, guess / 42);
    const margin = { l: font * (LETTER * longestTick(figure.axes) + 1.8), r: font, t: font / 2, b: 2.7 * font };
    const inner = Math.min(this.frame.clientWidth - margin.l - margin.r, (height - margin.t - margin.b) * ASPECT);
    const size = { width: inner + margin.l + margin.r, height: inner / ASPECT + margin.t + margin.b, margin };
    const scale = inner / figure.width;
    const styled = (traces) => restyled(traces, colours, { marks: scale, type: scale });
    this.pens = styled(figure.pens);
    this.traces = styled(figure.data);
    this.entries = restyled([...figure.data, figure.pens.line, figure.pens.rings], colours, { marks: 1, type: 1 });
    const { grid: { line: { color: grid } }, ticks: { textfont: { color: text } } } = this.pens;
    this.plot.aim(figure.scene.view, size);
    this.plot.paintAxes(size, { ...figure.axes, colours: { grid, frame: grid, text }, font });
    write(this.note, figure.note);
    this.paint([]);
  }

  /** Paint the figure again, with these traces of the visitor's own on top. */
  paint(own) {
    this.plot.paint([...this.traces, ...own]);
    const names = new Set([...this.traces, ...own].filter(({ x }) => x.length).map(({ name }) => name));
    const listed = this.entries.filter(({ name, showlegend }) => showlegend && names.has(name));
    refill(this.legend, listed.map(({ name, meta, marker, line }) => [name, meta, marker?.color, line?.color]), () => listed.map(legendEntry));
  }

  /** A choice's options, with their counts once there are any. With `choose`, each can be pressed. */
  showOptions({ options = [], counts, right }, chosen, choose) {
    const total = counts?.reduce((sum, count) => sum + count, 0) || 1;
    this.options.hidden = !options.length;
    refill(this.options, [options, counts, right, chosen, Boolean(choose)], () => options.map(([letter, text], k) => {
      const properties = choose ? { type: "button", "aria-pressed": k === chosen, onclick: () => choose(k) } : {};
      const option = make(choose ? "button" : "div", { className: "option", ...properties },
        make("b", {}, k === right ? `✓ ${letter}` : letter), make("span", {}, text), counts ? make("b", {}, counts[k]) : "");
      option.classList.toggle("right", k === right);
      option.classList.toggle("chosen", k === chosen);
      option.style.setProperty("--share", `${100 * (counts?.[k] ?? 0) / total}%`);
      return option;
    }));
  }
}
