// The visitor's state, which this tab owns.
//
// A desk is a scene with its knobs and its history. The playground has one, and so has each
// exercise and each homework. A lesson's step shows its own example's desk, or "mine" (a copy of the playground's),
// or "loaded" (what a link, a file or the menu of data sets last brought to that lesson).

import * as archive from "./archive.js";
import { download } from "./dom.js";
import * as visitor from "./visitor.js";

export const OF_POINTS = "points: "; // see knobs.py
const DOUBLE_SAVE_MS = 1500;
const UNDO_STEPS = 200;
const UNDO_CHARACTERS = 8e6;

const startingWith = (scene) => ({ scene, values: {}, picks: {}, places: {} });
const undoable = ({ scene, picks, places }) => JSON.stringify({ scene, picks, places });
const differ = (a, b) => a !== b && JSON.stringify(a) !== JSON.stringify(b);
const isEmpty = (fields) => Object.keys(fields).length === 0;
const merged = (base, fields) => (isEmpty(fields) ? base : { ...base, ...fields });

export class Store {
  page = null;
  isSaved = archive.own.put("works", true);
  isHeld = false; // another question is on its way, so the old one's boxes and plot take no input
  isFollowing = false; // another tab made the last change, and will carry out what its picture asks
  choices = visitor.choices;
  unread = null; // text that is waiting for Python to say what number it is
  #desks = new Map();
  #name = Math.random().toString(36).slice(2);
  #changes = 0;
  #before = null;
  #unsaved = null;
  #saved = null;
  #run = null;
  #joinsRun = false;

  /** `changed(moving)` is called after every change, and `leave(page)` opens another page. */
  constructor(changed, leave) {
    Object.assign(this, { changed, leave });
    archive.listenToOtherTabs((name) => this.#followOtherTab(name));
  }

  /** A desk that its page names is the same in every tab, so that no answer is left behind in one. */
  #followOtherTab(name) {
    if (name !== this.page?.desk || this.moving) return;
    this.#desks.delete(name);
    this.isFollowing = true;
    this.#changes++;
    this.changed(false);
  }

  get step() { return this.page.steps.find(({ slug }) => slug === visitor.stepOn(this.page.name)) ?? this.page.steps[0]; }
  get source() { return this.page.kind === "lesson" ? visitor.sources[this.step.view] ?? "example" : null; }
  get hasLoaded() { return this.#desks.has(this.#loaded) || archive.exists(this.#loaded); }
  get #loaded() { return `loaded/${this.page.name}`; }
  get now() { return this.desk.now; }
  get scene() { return this.now.scene; }
  /** Where the points are drawn. A number line keeps their heights, but does not show them. */
  get heights() { return this.scene.dimensions === 1 && this.page.kind !== "lesson" ? this.scene.y.map(() => 0) : this.scene.y; }
  get isAsItBegan() { return !differ(this.now, startingWith(this.step.example)); }
  get revision() { return `${this.#name}-${this.#changes}`; }
  get moving() { return this.#before !== null; }
  get isPlotMoving() { return this.moving && (this.#before.scene !== this.scene || this.#before.places !== this.now.places); }
  get solved() { return visitor.ticked("solved"); }

  get deskName() {
    if (this.page.kind === "playground") return "playground";
    if (this.page.desk) return this.page.desk;
    return { mine: "mine", loaded: this.#loaded }[this.source] ?? this.step.view;
  }

  get desk() {
    const name = this.deskName;
    if (!this.#desks.has(name)) this.#desks.set(name, (this.page.desk ? archive.latest(name) : archive.find(name, true)) ?? { now: startingWith(this.step.example), past: [], future: [] });
    return this.#desks.get(name);
  }

  /** Returns whether it is another page than before. */
  open(page) {
    if (page.name === this.page?.name && page.desk === this.page.desk) return false;
    this.end();
    this.page = page;
    if (this.isSaved) this.#desks.delete(page.desk); // another tab may have changed it meanwhile
    this.#arrive();
    return true;
  }

  #arrive() {
    this.#copyPlayground();
    this.#settle();
  }

  /** "My points" follow the playground. What a lesson did to the last copy stays one undo away. */
  #copyPlayground() {
    if (this.source !== "mine") return;
    const { now = startingWith(this.page.opening), stamp = 0 } = this.#desks.get("playground") ?? archive.find("playground") ?? {};
    const { desk } = this;
    if (desk.copied === stamp) return;
    if (desk.copied === undefined) desk.now = startingWith(now.scene);
    else this.#commit(desk, desk.now, { ...startingWith(now.scene), values: desk.now.values });
    desk.copied = stamp;
  }

  /** Show another step, or other points in this one. */
  goTo(slug, source) {
    this.end();
    this.unread = null;
    visitor.standOn(this.page.name, slug);
    if (source) visitor.sources[this.step.view] = source;
    this.#arrive();
  }

  /** Go to a step of any page. */
  visit(view) {
    const [page, slug] = view.split("/");
    if (page === this.page.name) return this.goTo(slug);
    this.end();
    visitor.standOn(page, slug);
    this.leave(page);
  }

  /** A link shows its own data if it has any, and in every step if it names none. */
  follow(patch) {
    const { kind, steps, main } = this.page;
    const hasData = patch.change !== "edit";
    if (kind === "exercises") return this.apply({ ...patch, change: "edit", scene: {} });
    if (patch.step || hasData) this.goTo(patch.step || main, "example");
    this.apply(patch);
    if (!hasData || patch.step) return;
    for (const { view } of steps) visitor.sources[view] = "loaded";
    visitor.save();
  }

  /** Everything from `begin` to `end` is one step of undo. */
  begin() { this.#before ??= this.now; }

  end() {
    if (!this.moving) return;
    const before = this.#before;
    this.#before = null;
    if (before === this.now) return;
    this.#commit(this.desk, before, this.now);
    this.#settle();
  }

  /** Changes that follow each other under one name, such as presses of the arrows, are one step of undo. */
  together(name, change) {
    const { past } = this.desk;
    this.#joinsRun = this.#run?.name === name && this.#run.past === past;
    change();
    if (this.desk.past !== past) this.#run = { name, past: this.desk.past };
    this.#joinsRun = false;
  }

  /** See `Patch`, in messages.py. */
  apply({ change = "edit", scene = {}, values = {}, picks = {}, places = {}, choices = {}, step = "", visit = "", solved = "", file = null, holds = false }) {
    this.isHeld ||= holds;
    if (file) this.#download(...file);
    if (visit) return this.visit(visit);
    if (solved && this.solved.includes(solved)) return;
    if (solved) visitor.tick("solved", solved);
    if (!isEmpty(choices)) visitor.choose(choices);
    if (step) this.goTo(step);
    if (change === "edit" && [scene, values, picks, places].every(isEmpty)) return this.#settle();

    const base = this.#baseFor(change);
    const next = { scene: merged(base.scene, scene), values: merged(base.values, values), picks: merged(base.picks, picks), places: merged(base.places, places) };
    const { desk } = this;
    if (["edit", "renumber"].includes(change) && (scene.x || scene.labels || this.page.desk)) desk.byHand = true;
    if (this.moving) {
      desk.now = next;
      this.#changes++;
      return this.changed(true);
    }
    this.#commit(desk, desk.now, next);
    if (change === "pose") desk.past = [];
    this.#settle();
  }

  /** A double click saves one file. */
  #download(name, text) {
    if (text === this.#saved?.text && performance.now() - this.#saved.at < DOUBLE_SAVE_MS) return;
    this.#saved = { text, at: performance.now() };
    download(name, URL.createObjectURL(new Blob([text], { type: "application/json" })));
  }

  /** Go to the desk that this kind of change is made on, and give what the change starts from. */
  #baseFor(change) {
    const shown = this.now;
    if (change === "edit") return shown;
    if (change === "renumber") return { ...shown, picks: {} };
    this.end();
    if (change === "pose") return startingWith(shown.scene);
    if (change === "restore") {
      visitor.sources[this.step.view] = "example";
      return startingWith(this.step.example);
    }
    // The lesson's other steps were not asked to show these new points.
    const { sources } = visitor;
    for (const { view } of this.page.steps) if (sources[view] === "loaded") delete sources[view];
    sources[this.step.view] = "loaded";
    const { desk } = this;
    if (desk.byHand) Object.assign(desk, { key: null, byHand: false }); // which leaves those points on file
    if (desk.now !== shown) this.#commit(desk, desk.now, shown);
    if (change === "open") return startingWith(this.page.opening); // an older scene may lack some settings
    const kept = Object.entries(shown.values).filter(([name]) => !name.startsWith(OF_POINTS));
    return { ...startingWith(shown.scene), values: Object.fromEntries(kept) };
  }

  #commit(desk, before, after) {
    desk.now = after;
    const isMoved = this.#noteChange(desk, before, after);
    if (this.#joinsRun) return;
    if (isMoved || differ(before.scene.view, after.scene.view) || differ(before.places, after.places)) {
      desk.past = archive.newest([...desk.past, undoable(before)], UNDO_CHARACTERS).slice(-UNDO_STEPS);
      desk.future = [];
    }
  }

  /** Returns whether the scene has changed in more than its view. */
  #noteChange(desk, { scene: old, ...oldKnobs }, { scene, ...knobs }) {
    const isNew = Object.keys(scene).some((key) => key !== "view" && differ(old[key], scene[key]));
    if (isNew) desk.stamp = Math.random();
    this.#unsaved = { isWork: isNew || differ(oldKnobs, knobs) || Boolean(this.#unsaved?.isWork) };
    return isNew;
  }

  /** Call `then` with the number that this text is, or else with a message. */
  read(text, then) {
    if (Number.isFinite(Number(text))) return then(Number(text));
    this.unread = { text, then };
    this.#settle();
  }

  hasRead(text, answer) {
    if (this.unread?.text !== text) return;
    queueMicrotask(this.unread.then.bind(null, answer));
    this.unread = null;
  }

  edit(scene) { this.apply({ scene }); }
  choose(choices) { this.apply({ choices }); }
  undo() { this.#travel(this.desk.past, this.desk.future); }
  redo() { this.#travel(this.desk.future, this.desk.past); }

  #travel(from, to) {
    if (this.moving || !from.length) return;
    this.#run = null;
    to.push(undoable(this.now));
    const { desk, now } = this;
    desk.now = { ...now, ...JSON.parse(from.pop()) };
    this.#noteChange(desk, now, desk.now);
    this.#settle();
  }

  #settle() {
    this.isFollowing = false;
    this.#changes++;
    this.changed(this.moving);
    visitor.save();
    if (this.#unsaved) this.isSaved = archive.keep(this.deskName, this.desk, this.#unsaved.isWork);
    this.#unsaved = null;
  }
}
