// The controls that a picture describes. Each is made once, then kept up to date.

import { make, refill, write } from "./dom.js";
import { hold } from "./pointer.js";
import { film, player } from "./players.js";
import { fromHtml, writeHtml } from "./text.js";

export function optionButtons(store, container, options) {
  refill(container, options.map(({ label }) => label), () =>
    options.map(({ label }) => make("button", { type: "button" }, label)));
  options.forEach(({ patch, on, disabled }, k) => {
    const button = container.children[k];
    button.onclick = () => store.apply(patch);
    button.disabled = disabled;
    if (on !== null) button.setAttribute("aria-pressed", on);
  });
}

const plain = (label) => fromHtml("span", label).textContent;
const row = (label, ...children) => make("div", { className: "control" }, fromHtml("span", label, { className: "name" }), ...children);

/** A box for one number, which may be a fraction or a root. `set` gets it once it is entered. */
function numberBox(store, name, { min, max, step, placeholder = "" }, set) {
  const box = make("input", { type: "text", className: "number", maxLength: 60, autocomplete: "off", placeholder, "aria-label": name });
  const take = (value) => {
    const fits = value >= min && value <= max && (step !== 1 || Number.isInteger(value));
    const [low, high] = [min, max].map((limit) => (Math.abs(limit) < 1e4 && Math.abs(limit) > 1e-3 ? limit : limit.toExponential()));
    box.setCustomValidity(fits ? "" : typeof value === "string" ? value : `Type a ${step === 1 ? "whole " : ""}number from ${low} to ${high}.`);
    if (box.reportValidity()) set(value);
  };
  box.addEventListener("input", () => box.setCustomValidity(""));
  box.onchange = () => box.value.trim() && store.read(box.value, take);
  return box;
}

function slider(store, { label, typed }) {
  let control;
  const range = make("input", { type: "range", min: 0, "aria-label": plain(label) });
  const set = (value) => {
    const { part, name, wakes } = control;
    store.apply({ [part]: { ...wakes?.[part], [name]: value } });
  };
  const shown = typed ? numberBox(store, `${plain(label)}, exact value`, typed, set) : make("span", { className: "value" });
  range.onpointerdown = () => hold(store);
  range.oninput = () => set(control.stops[range.valueAsNumber]);
  return [row(label, range, shown), (next, current) => {
    control = next;
    const { stops, value, text } = control;
    range.max = stops.length - 1;
    if (current && !store.moving) range.value = stops.reduce((best, stop, k) => (Math.abs(stop - value) < Math.abs(stops[best] - value) ? k : best), 0);
    range.setAttribute("aria-valuetext", text || typed?.placeholder);
    range.classList.toggle("idle", Boolean(control.wakes));
    if (!typed) write(shown, text);
    else if (document.activeElement !== shown && !store.unread) shown.value = text;
  }];
}

function buttons(store, { label, options }) {
  const group = make("div", { className: options[0].on === null ? "actions" : "segments", role: "group", "aria-label": plain(label) || "Actions" });
  return [label ? row(label, group) : group, (control) => optionButtons(store, group, control.options)];
}

function toggle(store, { label, text }) {
  const box = make("input", { type: "checkbox", role: "switch", "aria-label": plain(label) });
  const element = text ? row(label, make("label", { className: "aside" }, box, text)) : make("label", {}, box, fromHtml("span", label));
  return [element, (control, current) => {
    if (current) box.checked = control.on;
    box.onchange = () => store.apply(box.checked ? control.turn_on : control.turn_off);
  }];
}

function written(_, { kind }) {
  const element = make("div", { className: kind });
  return [element, ({ html }) => writeHtml(element, html)];
}

function entry(store, { name, label }) {
  const input = make("input", { type: "text", maxLength: 60, autocomplete: "off", autocapitalize: "off", "aria-label": plain(label) });
  const reading = make("span", { className: "aside" });
  input.oninput = () => store.apply({ values: { [name]: input.value } });
  return [row(label, make("div", { className: "aside" }, input, reading)), ({ text, told }, current) => {
    if (current && input.value !== text) input.value = text;
    write(reading, current ? told : "");
  }];
}

function textBox(store, { name, part, label, longest }) {
  const input = make("input", { type: "text", maxLength: longest, autocomplete: "off", autocapitalize: "off", spellcheck: false, "aria-label": plain(label) });
  const [quoted, told] = [make("code"), make("p", { className: "told" })];
  let isTyping = false;
  input.oninput = () => { isTyping = true; };
  input.onblur = () => { isTyping = false; };
  input.onchange = () => {
    isTyping = false;
    store.apply({ [part]: { [name]: input.value } });
  };
  // The button that brings a formula's box is folded away below it, perhaps off the screen.
  if (part === "scene" && document.activeElement.closest(".fold")) requestAnimationFrame(() => input.focus());
  const element = make("div", { className: "text-box" }, row(label, input), make("div", { "aria-live": "polite" }, quoted, told));
  return [element, ({ text, placeholder, fault, told: html }, current) => {
    if (current && !isTyping && input.value !== text) input.value = text;
    Object.assign(input, { placeholder, ariaInvalid: Boolean(fault) });
    refill(quoted, fault, () => (fault ? [fault[0], make("mark", {}, fault[1] || "\u00a0"), fault[2]] : []));
    writeHtml(told, html);
  }];
}

const heading = (_, { label }) => [fromHtml("h3", label), () => {}];

/** Two boxes for the coordinates of a handle. */
function place(store, { name, label, axes }) {
  let at;
  const boxes = axes.map((axis, k) => {
    const set = (value) => store.apply({ places: { [name]: (store.now.places[name] ?? at).with(k, value) } });
    const box = numberBox(store, `${plain(label)}, ${axis}`, { min: -1e15, max: 1e15 }, set);
    box.oninput = () => box.value.trim() && Math.abs(box.value) <= 1e15 && set(Number(box.value)); // a plain number counts at once
    box.onblur = () => { box.value = Number((store.now.places[name] ?? at)[k].toPrecision(6)); };
    return box;
  });
  return [row(label, make("div", { className: "actions" }, ...boxes)), (control) => {
    ({ at } = control);
    boxes.forEach((box, k) => { if (document.activeElement !== box) box.value = Number(at[k].toPrecision(6)); });
  }];
}

const KINDS = { slider, buttons, switch: toggle, formula: written, paragraph: written, entry, textBox, heading, place, player, film };

export class Controls {
  #made = new Map();

  constructor(store, properties = { className: "controls" }) {
    this.store = store;
    this.element = make("div", properties);
  }

  /** `current` is false for a picture that newer input has already overtaken. */
  show(controls, current) {
    const made = new Map(controls.map((control) => {
      const key = [control.kind, control.name, control.label, control.axes, control.acts].join();
      const [element, update] = this.#made.get(key) ?? KINDS[control.kind](this.store, control);
      update(control, current);
      return [key, [element, update]];
    }));
    for (const [key, [element]] of this.#made) if (!made.has(key)) element.remove();
    [...made.values()].forEach(([element], k) => {
      if (this.element.children[k] !== element) this.element.insertBefore(element, this.element.children[k] ?? null);
    });
    this.#made = made;
  }
}
