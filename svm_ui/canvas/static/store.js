// The visitor's state, which this tab owns: two scenes, their histories, and the knobs.

const KEY = "svm-lab";
const UNDO_STEPS = 200;
const UNDO_CHARACTERS = 8e6;
const SAVED_CHARACTERS = 1.5e6;
const SCENES = ["scene", "exercise"];

/** The newest entries that fit in so many characters. */
function newest(entries, characters) {
  let start = entries.length;
  while (start > 0 && (characters -= entries[start - 1].length) >= 0) start--;
  return entries.slice(Math.max(start, entries.length - UNDO_STEPS));
}

export class Store {
  state = null;
  past = { scene: [], exercise: [] };
  future = { scene: [], exercise: [] };
  edits = "scene";
  #tab = Math.random().toString(36).slice(2);
  #changes = 0;
  #before = null;

  /** `changed(moving)` is called after every change. */
  constructor(changed) {
    this.changed = changed;
    try {
      Object.assign(this, JSON.parse(sessionStorage.getItem(KEY)));
    } catch {
      // Storage is switched off: the state lasts as long as the page.
    }
  }

  get scene() { return this.state[this.edits]; }
  get knobs() { return this.state.knobs; }
  get revision() { return `${this.#tab}-${this.#changes}`; }
  get moving() { return this.#before !== null; }

  /** Everything from `begin` to `end` is one step of undo. */
  begin() { this.#before ??= this.state; }

  end() {
    if (!this.moving) return;
    const before = this.#before;
    this.#before = null;
    if (before === this.state) return;
    for (const name of SCENES) {
      if (before[name] === this.state[name]) continue;
      const text = JSON.stringify(before[name]);
      if (text === JSON.stringify(this.state[name])) continue;
      this.past[name] = newest([...this.past[name], text], UNDO_CHARACTERS);
      this.future[name] = [];
    }
    this.#settle();
  }

  /** Merge in changed fields. What refers to the old points goes when they are replaced. */
  apply(patch, forget = patch.scene?.axes ? ["picks.", "place."] : []) {
    const alone = !this.moving;
    this.begin();
    const next = { ...this.state };
    for (const name of SCENES) if (patch[name]) next[name] = { ...next[name], ...patch[name] };
    next.knobs = { ...this.#knobsWithout([...forget, ...(patch.forget ?? [])]), ...patch.knobs };
    this.state = next;
    if (patch.fresh) {
      this.#before = { ...this.#before, exercise: next.exercise };
      this.past.exercise = [];
      this.future.exercise = [];
    }
    if (alone) return this.end();
    this.#changes++;
    this.changed(true);
  }

  edit(fields, forget = []) { this.apply({ [this.edits]: fields }, forget); }
  turn(knobs) { this.apply({ knobs }); }
  undo() { this.#travel(this.past, this.future); }
  redo() { this.#travel(this.future, this.past); }

  #travel(from, to) {
    if (this.moving || !from[this.edits].length) return;
    to[this.edits].push(JSON.stringify(this.scene));
    const scene = JSON.parse(from[this.edits].pop());
    const knobs = this.#knobsWithout(scene.x.length === this.scene.x.length ? [] : ["picks."]);
    this.state = { ...this.state, [this.edits]: scene, knobs };
    this.#settle();
  }

  #knobsWithout(prefixes) {
    const kept = ([name]) => !prefixes.some((prefix) => name.startsWith(prefix));
    return Object.fromEntries(Object.entries(this.knobs).filter(kept));
  }

  #settle() {
    this.#changes++;
    this.changed(false);
    this.save();
  }

  save() {
    const past = { scene: newest(this.past.scene, SAVED_CHARACTERS).slice(-20), exercise: [] };
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ state: this.state, past }));
    } catch {
      // As in the constructor.
    }
  }
}
