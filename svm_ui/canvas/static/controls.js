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

const isTyping = (box) => box.classList.contains("unentered"); // see keyboard.js

/** A box for one number, which may be a fraction or a root. `set` gets it once it is entered.
 * Text that is refused gives way to the number in use, which `show` is told, and `fault` says why. */
function numberBox(store, name, { min, max, step }, set) {
  const box = make("input", { type: "text", className: "number", maxLength: 60, autocomplete: "off", "aria-label": name });
  const fault = make("p", { className: "refusal", role: "alert" });
  let inUse = "";
  const take = (text, value) => {
    if (value >= min && value <= max && (step !== 1 || Number.isInteger(value))) return set(value);
    const [low, high] = [min, max].map((limit) => (Math.abs(limit) < 1e4 && Math.abs(limit) > 1e-3 ? limit : limit.toExponential()));
    const advice = typeof value === "string" ? value : `Type a ${step === 1 ? "whole " : ""}number from ${low} to ${high}.`;
    write(fault, `“${text}” was not used. ${advice}`);
    box.value = inUse;
    if (document.activeElement === box) box.select();
  };
  box.addEventListener("input", () => write(fault, ""));
  box.addEventListener("focus", () => box.select());
  box.onchange = () => {
    const text = box.value.trim();
    if (text) store.read(text, (value) => take(text, value));
    else box.value = inUse;
  };
  const show = (text) => {
    if (text !== inUse) write(fault, "");
    inUse = text;
    if (!isTyping(box) && !store.unread && box.value !== text) box.value = text;
  };
  return { box, fault, show };
}

function slider(store, { label, typed }) {
  let control;
  const range = make("input", { type: "range", min: 0, "aria-label": plain(label) });
  const set = (value) => {
    const { part, name, wakes } = control;
    store.apply({ [part]: { ...wakes?.[part], [name]: value } });
  };
  const exact = typed && numberBox(store, `${plain(label)}, exact value`, typed, set);
  const shown = exact?.box ?? make("span", { className: "value" });
  range.onpointerdown = () => hold(store);
  range.oninput = () => store.together(control.name, () => set(control.stops[range.valueAsNumber]));
  return [row(label, range, shown, exact?.fault ?? ""), (next, current) => {
    control = next;
    const { stops, value, text } = control;
    range.max = stops.length - 1;
    if (current && !store.moving) range.value = stops.reduce((best, stop, k) => (Math.abs(stop - value) < Math.abs(stops[best] - value) ? k : best), 0);
    range.setAttribute("aria-valuetext", text);
    range.classList.toggle("idle", Boolean(control.wakes));
    if (exact) exact.show(text);
    else write(shown, text);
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
  const input = make("input", { type: "text", maxLength: 60, autocomplete: "off", autocapitalize: "off", "data-live": true, "aria-label": plain(label) });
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
  input.onchange = () => store.apply({ [part]: { [name]: input.value } });
  // The button that brings a formula's box is folded away below it, perhaps off the screen.
  if (part === "scene" && document.activeElement.closest(".fold")) requestAnimationFrame(() => input.focus());
  const element = make("div", { className: "text-box" }, row(label, input), make("div", { "aria-live": "polite" }, quoted, told));
  return [element, ({ text, placeholder, fault, told: html }, current) => {
    if (current && !isTyping(input) && input.value !== text) input.value = text;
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
    const exact = numberBox(store, `${plain(label)}, ${axis}`, { min: -1e15, max: 1e15 }, set);
    const { box } = exact;
    box.oninput = () => box.value.trim() && Math.abs(box.value) <= 1e15 && store.together(box.ariaLabel, () => set(Number(box.value))); // a plain number counts at once
    return exact;
  });
  return [row(label, make("div", { className: "actions" }, ...boxes.map(({ box }) => box), ...boxes.map(({ fault }) => fault))), (control) => {
    ({ at } = control);
    boxes.forEach(({ show }, k) => show(`${Number(at[k].toPrecision(6))}`));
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
