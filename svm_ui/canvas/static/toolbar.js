// The steps' tabs and the tools above the stage, and the legend under the plot.

import { isEmbedded } from "./archive.js";
import { make, refill } from "./dom.js";
import { legendEntry, swatch } from "./paint.js";
import { fromHtml } from "./text.js";
import { inNotation } from "./visitor.js";

const TOOLS = {
  place: ["Place", "Click to add a point, drag to move it, click it to flip it, right-click to delete it", "add"],
  brush: ["Brush", "Drag to spray points", "brush"],
  erase: ["Erase", "Click or drag over points to delete them", "add"],
};
const SOURCES = {
  example: ["Example", "The points that this step was written for"],
  mine: ["My points", "A copy of your playground's points. Nothing here changes the playground."],
  loaded: ["Loaded data", "The points that a link, a file or a data set last brought to this lesson"],
};

export class Toolbar {
  tabs = make("div", { className: "steps", role: "group", "aria-label": "Steps" });
  element = make("div", { className: "toolbar" });
  legend = make("div", { className: "legend" });
  #updates = [];

  constructor(editor, askTheRoom) {
    this.editor = editor;
    const { store } = editor;
    const group = (label, className, ...buttons) => make("div", { className, role: "group", "aria-label": label }, ...buttons);
    const zoom = (text, name, title) => this.#button(text, { title, "aria-label": title }, () => store.edit(editor.picture.zoom[name]));
    const has = (tool) => () => editor.allows(tool);
    const flag = (text, name, title, shown) =>
      this.#button(text, { title }, () => store.choose({ [name]: !store.choices[name] }), { on: () => store.choices[name], shown });
    this.classes = group("Class of new points", "segments classes");
    this.element.append(
      group("Points", "segments sources", ...Object.entries(SOURCES).map(([source, [text, title]]) =>
        this.#button(text, { title }, () => store.goTo(store.step.slug, source),
          { on: () => store.source === source, shown: () => store.source && (source !== "loaded" || store.hasLoaded) }))),
      this.classes,
      group("Tool", "segments", ...Object.entries(TOOLS).map(([tool, [text, title, needs]]) =>
        this.#button(text, { title }, () => store.choose({ tool }), { on: () => editor.tool === tool, shown: has(needs) }))),
      group("Table", "quiet typing", this.#button("Table", { title: "Type the points" }, () => store.apply({ values: { table: !store.now.values.table } }),
        { on: () => store.now.values.table === true, shown: () => ["playground", "lesson"].includes(store.page.kind) && editor.picture.layout !== "chart" })),
      group("History", "quiet",
        this.#button("Undo", { title: "Undo (Z)" }, () => store.undo(), { enabled: () => store.desk.past.length }),
        this.#button("Redo", { title: "Redo (Y)" }, () => store.redo(), { enabled: () => store.desk.future.length }),
        this.#button("Clear", { title: "Delete every point" }, () => editor.clear(), { enabled: () => store.scene.x.length, shown: has("brush") }),
        this.#button("Reset", { title: "Put the example back as it first was" }, () => store.apply({ change: "restore" }),
          { enabled: () => !store.isAsItBegan, shown: () => store.source === "example" })),
      group("View", "quiet view", flag("Snap", "snap", "Snap points to a grid", has("brush")),
        this.#button("Pan", { title: "Drag to move the view" }, () => store.choose({ tool: editor.tool === "pan" ? "place" : "pan" }), { on: () => editor.tool === "pan" }),
        zoom("−", "out", "Zoom out"), zoom("+", "in", "Zoom in"), zoom("Fit", "fit", "Fit the view to the points")),
      group("Teaching", "quiet teaching",
        this.#button("Ask the room", { title: "Put a question to the students' phones" }, askTheRoom, { shown: () => store.page.kind !== "homework" && !isEmbedded }),
        flag("Hide solution", "hide", "Hide the solution (H)", has("hide")), flag("Present", "present", "Fill the screen (P)", () => !isEmbedded)),
    );
  }

  #button(text, properties, act, { on, enabled, shown } = {}) {
    const button = make("button", { type: "button", onclick: () => this.editor.picture && (enabled?.() ?? true) && act(), ...properties }, text);
    this.#updates.push(() => {
      if (on) button.setAttribute("aria-pressed", Boolean(on()));
      if (enabled) button.setAttribute("aria-disabled", !enabled()); // or it would lose the focus
      if (shown) button.hidden = !shown();
    });
    return button;
  }

  /** Bring the buttons into line with the state. */
  refresh() {
    const { editor } = this;
    const { store } = editor;
    const steps = store.page.kind === "lesson" && store.page.steps.length > 1 ? store.page.steps : [];
    const title = ({ titles }) => inNotation(titles);
    refill(this.tabs, steps.map(title), () => steps.map((step) => make("button", { type: "button", onclick: () => store.goTo(step.slug) }, title(step))));
    steps.forEach((step, k) => this.tabs.children[k].setAttribute("aria-pressed", step === store.step));
    const chosen = this.tabs.children[steps.indexOf(store.step)];
    if (chosen) this.tabs.scrollLeft = chosen.offsetLeft - (this.tabs.clientWidth - chosen.offsetWidth) / 2;
    if (!editor.picture) return;
    for (const update of this.#updates) update();
    this.classes.hidden = !editor.allows("add");
    [...this.classes.children].forEach((button, k) => button.setAttribute("aria-pressed", k === editor.label));
  }

  show(traces, tint) {
    const look = ({ name, meta, marker, line }) => [meta?.label ?? name, marker?.color, line?.color];
    const classes = traces.filter(({ meta }) => meta);
    const canAdd = this.editor.allows("add");
    refill(this.classes, classes.map(look), () => classes.map((trace, k) =>
      make("button", { type: "button", title: `Add points of class ${trace.meta.label} (${k + 1})`, onclick: () => this.editor.store.choose({ label: k }) },
        swatch(trace), make("span", {}, trace.meta.label))));
    const listed = traces.filter(({ meta, showlegend, x }) => !(meta && canAdd) && showlegend && x.length);
    refill(this.legend, [listed.map(look), tint], () => [
      ...listed.map(legendEntry),
      ...(tint ? [fromHtml("p", tint)] : []),
    ]);
  }
}
