// The step's words, its controls, its readout and its notices; and what stands below the stage.

import { copyButton } from "./clipboard.js";
import { Controls, optionButtons } from "./controls.js";
import { make, refill, write } from "./dom.js";
import { KEYS } from "./keyboard.js";
import { PointsTable } from "./points.js";
import { Problems } from "./problems.js";
import { fromHtml, writeHtml } from "./text.js";

export class Panel {
  question = make("h2");
  prompt = make("p", { className: "prompt" });
  prose = make("div", { className: "prose" });
  worked = make("div", { className: "worked" });
  desk = make("div", { className: "desk" });
  readout = make("div");
  facts = make("dl", { className: "facts" });
  notices = make("div", { className: "notices", "aria-live": "polite" });
  extras = make("div", { className: "extras" });
  table = make("div", { className: "table" });
  notes = make("div", { className: "prose" });
  code = make("pre", { tabIndex: 0, role: "region", "aria-label": "Code to copy" });
  copy = copyButton(this.code, "the code");
  keys = make("details", { className: "keys" }, make("summary", {}, "Keyboard"),
    make("dl", {}, ...KEYS.flatMap(([key, use]) => [make("dt", {}, key), make("dd", {}, use)])));
  below = make("div", { className: "below" }, this.table, this.notes, this.code, this.copy, this.keys);

  constructor(store) {
    this.store = store;
    this.controls = new Controls(store);
    this.folded = new Controls(store);
    this.problems = new Problems(store);
    this.points = new PointsTable(store);
    this.fold = make("details", { className: "fold" }, make("summary", {}, "More settings"), this.folded.element);
    this.element = make("div", { className: "panel" }, this.points.element, this.question, this.prompt, this.prose, this.problems.element, this.desk, this.notices, this.worked, this.extras, this.readout, this.fold);
    this.prose.addEventListener("click", ({ target }) => {
      const patch = target.closest("[data-patch]")?.dataset.patch;
      if (patch) store.apply(JSON.parse(patch));
    });
  }

  showFacts(facts) {
    refill(this.facts, facts.length, () => facts.flatMap(() => [make("dt"), make("dd")]));
    facts.flat().forEach((html, k) => writeHtml(this.facts.children[k], html));
  }

  /** `current` is false for a picture that newer input has already overtaken. */
  show({ words, controls, folded, cards, facts, notices, table, pointsTable }, current) {
    if (current && !this.store.moving) this.points.show(pointsTable);
    // Like the table, a worked solution keeps its room during a drag, but not its old numbers.
    if (!this.worked.classList.toggle("waiting", this.store.moving || !current)) writeHtml(this.worked, words.worked.join(""));
    writeHtml(this.question, words.question).hidden = !words.question;
    writeHtml(this.prompt, words.prompt);
    const wasAnswering = this.prose.querySelector(".predict button:focus");
    writeHtml(this.prose, words.prose.join(""));
    if (wasAnswering?.isConnected === false) this.prose.querySelector(".predict")?.focus({ preventScroll: true });
    writeHtml(this.notes, words.below.join(""));
    write(this.code, words.code);
    this.code.hidden = this.copy.hidden = !words.code;
    this.controls.show(controls, current);
    this.folded.show(folded, current);
    this.fold.hidden = !folded.length;
    this.problems.show(cards, current);
    this.showFacts(facts);
    refill(this.notices, notices.map(({ kind, title }) => [kind, title]), () => notices.map(({ kind, title }) =>
      make("div", { className: `notice ${kind}` }, fromHtml("strong", title), make("p"), make("div", { className: "actions" }))));
    notices.forEach(({ text, buttons }, k) => {
      const [, paragraph, actions] = this.notices.children[k].children;
      writeHtml(paragraph, text);
      optionButtons(this.store, actions, buttons);
    });
    this.#showTable(table);
  }

  /** A table does not follow a drag, so its old numbers are hidden until the release. */
  #showTable(table) {
    const isWaiting = this.table.classList.toggle("waiting", !table && this.store.moving);
    if (isWaiting) return;
    refill(this.table, table, () => {
      if (!table) return [];
      const actions = make("div", { className: "actions" });
      optionButtons(this.store, actions, table.buttons);
      const head = make("thead", {}, make("tr", {}, ...table.headings.map((html) => fromHtml("th", html))));
      const body = make("tbody", {}, ...table.rows.map((cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, cell)))));
      return [make("div", { tabIndex: 0, role: "region", "aria-label": "The step's table" }, make("table", {}, head, body)), actions];
    });
  }
}
