// Controls that move by themselves: a player of separate steps, and a film.

import { make, write } from "./dom.js";
import { hold } from "./pointer.js";

const STEP_MS = 450;
const ACT_MS = 2200;

const button = (text, onclick, className = "") => make("button", { type: "button", onclick, className }, text);

export function player(store, { name }) {
  let stops;
  let timer = null;
  const position = () => Math.min(store.now.picks[name] ?? 0, stops.at(-1));
  const goTo = (count) => store.apply({ picks: { [name]: Math.min(Math.max(count, 0), stops.at(-1)) } });
  const play = button("Play", () => {
    if (!timer && position() === stops.at(-1)) goTo(0);
    setPlaying(!timer);
  });
  function setPlaying(on) {
    const { desk, step } = store;
    const advance = () => {
      const next = stops.find((stop) => stop > position());
      if (play.isConnected && desk === store.desk && step === store.step && next) goTo(next);
      else setPlaying(false);
    };
    clearInterval(timer);
    timer = on ? setInterval(advance, STEP_MS) : null;
    write(play, on ? "Pause" : "Play");
  }
  const element = make("div", { className: "actions" }, button("Step back", () => goTo(position() - 1)), play, button("Step", () => goTo(position() + 1)));
  return [element, (control) => { ({ stops } = control); }];
}

/** Playing is a gesture, like a drag of the film's slider. Any other gesture stops it. */
export function film(store, { name, acts }) {
  let playing = null;
  const range = make("input", { type: "range", min: 0, max: acts.length, step: 0.05, "aria-label": "Position in the animation" });
  const show = (value) => store.apply({ values: { [name]: (range.value = value) } });
  const play = button("Play", () => (playing ? stop() : run(range.valueAsNumber % acts.length, acts.length)), "primary");

  function stop() {
    playing?.abort();
    playing = null;
    write(play, "Play");
    store.end();
  }

  function run(from, to) {
    stop();
    const [{ desk, step }, started, { signal }] = [store, performance.now(), (playing = new AbortController())];
    for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, ({ target }) => target === play || stop(), { signal, capture: true });
    write(play, "Pause");
    store.begin();
    (function frame() {
      if (signal.aborted) return;
      if (!play.isConnected || desk !== store.desk || step !== store.step) return stop();
      const value = Math.min(from + (performance.now() - started) / ACT_MS, to);
      show(Number(value.toFixed(3)));
      if (value === to) stop();
      else requestAnimationFrame(frame);
    })();
  }

  range.onpointerdown = () => hold(store);
  range.oninput = () => show(range.valueAsNumber);
  const chapters = acts.map((text, k) => button(`${k + 1}. ${text}`, () => run(k, k + 1)));
  const element = make("div", { className: "film" }, play, range, make("div", { className: "segments", role: "group", "aria-label": "Play one part" }, ...chapters));
  return [element, ({ value }, current) => {
    if (current && !store.moving) range.value = value;
    chapters.forEach((each, k) => each.setAttribute("aria-pressed", k === Math.ceil(value) - 1));
  }];
}
