// The controls that a picture describes. Each is made once, then kept up to date.

import { make, refill, write } from "./dom.js";

const PLAY_MS = 450;

/** Patches speak of "the scene", which on the exercises page is the exercise's. */
export function applyPatch(store, { scene, ...rest }) {
  store.apply(scene ? { ...rest, [store.edits]: scene } : rest);
}

export function optionButtons(store, container, options) {
  refill(container, options.map(({ label }) => label), () =>
    options.map(({ label }) => make("button", { type: "button" }, label)));
  options.forEach(({ patch, on, disabled }, k) => {
    const button = container.children[k];
    button.onclick = () => applyPatch(store, patch);
    button.disabled = Boolean(disabled);
    if (on !== undefined) button.setAttribute("aria-pressed", on);
  });
}

const row = (label, ...children) => make("div", { className: "control" }, make("span", { className: "name" }, label), ...children);

function slider(store, { label, typed }) {
  let control;
  const range = make("input", { type: "range", min: 0, "aria-label": label });
  const shown = typed ? make("input", { type: "number", "aria-label": `${label}, exact value`, ...typed }) : make("span", { className: "value" });
  const set = (value) => applyPatch(store, { [control.target[0]]: { [control.target[1]]: value, ...control.also } });
  range.onpointerdown = () => {
    store.begin();
    const release = new AbortController();
    for (const type of ["pointerup", "pointercancel"]) {
      window.addEventListener(type, () => {
        release.abort();
        store.end();
      }, { signal: release.signal });
    }
  };
  range.oninput = () => set(control.stops[range.valueAsNumber]);
  shown.onchange = () => shown.value !== "" && shown.reportValidity() && set(shown.valueAsNumber);
  return [row(label, range, shown), (next, current) => {
    control = next;
    range.max = control.stops.length - 1;
    if (current && !store.moving) range.value = control.index;
    range.setAttribute("aria-valuetext", control.text || typed?.placeholder);
    range.classList.toggle("idle", Boolean(control.idle));
    if (!typed) write(shown, control.text);
    else if (document.activeElement !== shown) shown.value = control.text;
  }];
}

function options(store, { label, kind }) {
  const group = make("div", { className: kind === "choice" ? "segments" : "actions", role: "group", "aria-label": label || "Actions" });
  return [label ? row(label, group) : group, (control) => optionButtons(store, group, control.options)];
}

function toggle(store, { label, text }) {
  const box = make("input", { type: "checkbox", role: "switch", "aria-label": label });
  return [row(label, make("label", { className: "aside" }, box, text)), (control) => {
    box.checked = control.on;
    box.onchange = () => applyPatch(store, control.patch);
  }];
}

function formula() {
  const element = make("div", { className: "formula" });
  return [element, ({ text }) => refill(element, text, () =>
    text.split(/\^(\d+)/).map((part, k) => (k % 2 ? make("sup", {}, part) : part)))];
}

function entry(store, { label }) {
  const input = make("input", { type: "text", maxLength: 30, autocomplete: "off", "aria-label": label });
  return [row(label, input), ({ knob, text }, current) => {
    input.oninput = () => store.turn({ [knob]: input.value });
    if (current && document.activeElement !== input) input.value = text;
  }];
}

/** Back, play and step, over a knob that counts from 0 to `last`. */
function player(store) {
  let control;
  let timer = null;
  const position = () => Math.min(store.knobs[control.knob] ?? 0, control.last);
  const go = (by) => store.turn({ [control.knob]: Math.min(Math.max(position() + by, 0), control.last) });
  const play = make("button", { type: "button" }, "Play");
  function setPlaying(on) {
    clearInterval(timer);
    timer = on ? setInterval(() => (play.isConnected && position() < control.last ? go(1) : setPlaying(false)), PLAY_MS) : null;
    write(play, on ? "Pause" : "Play");
  }
  play.onclick = () => {
    if (!timer && position() === control.last) go(-control.last);
    setPlaying(!timer);
  };
  const element = make("div", { className: "actions" },
    make("button", { type: "button", onclick: () => go(-1) }, "Back"), play,
    make("button", { type: "button", onclick: () => go(1) }, "Step"));
  return [element, (next) => { control = next; }];
}

const KINDS = { slider, choice: options, buttons: options, switch: toggle, formula, entry, player };

export class Controls {
  element = make("div", { className: "controls" });
  #made = new Map();

  constructor(store) { this.store = store; }

  /** `current` is false for a picture that newer input has already overtaken. */
  show(controls, current) {
    const made = new Map(controls.map((control) => {
      const key = `${control.kind} ${control.label}`;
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
