// The tools above the plot, and the legend below it.

import { make, refill } from "./dom.js";
import { swatch } from "./paint.js";

const TOOLS = {
  place: ["Place", "Click to add a point, drag to move it, click it to flip it, right-click to delete it"],
  brush: ["Brush", "Drag to spray points"],
  erase: ["Erase", "Click or drag over points to delete them"],
};

export class Toolbar {
  element = make("div", { className: "toolbar" });
  legend = make("div", { className: "legend" });
  #updates = [];

  constructor(editor) {
    this.editor = editor;
    const { store } = editor;
    const group = (label, className, ...buttons) => make("div", { className, role: "group", "aria-label": label }, ...buttons);
    const zoom = (text, name, title) => this.#button(text, { title, "aria-label": title }, () => store.edit(editor.picture.zoom[name]));
    const flag = (text, name, title) => this.#button(text, { title }, () => store.turn({ [name]: !store.knobs[name] }), { on: () => store.knobs[name] });
    const editable = () => editor.allows("delete");
    this.classes = group("Class of new points", "segments classes");
    this.element.append(
      this.classes,
      group("Tool", "segments", ...Object.entries(TOOLS).map(([tool, [text, title]]) =>
        this.#button(text, { title }, () => store.turn({ tool }), { on: () => editor.tool === tool, enabled: editable }))),
      group("History", "quiet",
        this.#button("Undo", { title: "Undo (Z)" }, () => store.undo(), { enabled: () => store.past[store.edits].length }),
        this.#button("Redo", { title: "Redo (Y)" }, () => store.redo(), { enabled: () => store.future[store.edits].length }),
        this.#button("Clear", { title: "Delete every point" }, () => editor.clear(), { enabled: () => editable() && store.scene.x.length })),
      group("View", "quiet", flag("Snap", "snap", "Snap points to a grid"),
        zoom("−", "out", "Zoom out"), zoom("+", "in", "Zoom in"), zoom("Fit", "fit", "Fit the view to the points")),
      group("Teaching", "quiet", flag("Hide solution", "hide", "Hide the solution (H)"), flag("Present", "present", "Fill the screen (P)")),
    );
  }

  #button(text, properties, onclick, { on, enabled } = {}) {
    const button = make("button", { type: "button", onclick, ...properties }, text);
    this.#updates.push(() => {
      if (on) button.setAttribute("aria-pressed", Boolean(on()));
      if (enabled) button.disabled = !enabled();
    });
    return button;
  }

  /** Bring the buttons into line with the state. */
  refresh() {
    for (const update of this.#updates) update();
    [...this.classes.children].forEach((button, k) => button.setAttribute("aria-pressed", k === this.editor.label));
  }

  show(traces) {
    const look = ({ name, meta, marker, line }) => [meta?.label ?? name, marker?.color, line?.color];
    const classes = traces.filter(({ meta }) => meta);
    refill(this.classes, classes.map(look), () => classes.map((trace, k) =>
      make("button", { type: "button", title: `Add points of class ${trace.meta.label} (${k + 1})`, onclick: () => this.editor.store.turn({ class: k }) },
        swatch(trace), make("span", {}, trace.meta.label))));
    const listed = traces.filter(({ meta, showlegend, x }) => !meta && showlegend && x.length);
    refill(this.legend, listed.map(look), () => listed.map((trace) => make("span", {}, swatch(trace), trace.name)));
    this.refresh();
  }
}
