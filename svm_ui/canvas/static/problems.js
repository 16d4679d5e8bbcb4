// The primal and the dual as two cards, each with the switches that break it.

import { Controls } from "./controls.js";
import { make, refill, write } from "./dom.js";
import { fromHtml } from "./text.js";

class Card {
  title = make("h3");
  formulas = make("div", { className: "statement" });
  source = make("pre");
  value = make("output", { "aria-live": "off" });
  detail = make("p", { className: "detail" });

  constructor(store, side) {
    this.switches = new Controls(store, { className: "switches", role: "group", "aria-label": `Break the ${side}` });
    this.value.setAttribute("aria-label", `cvxpy's value for the ${side}`);
    this.outcome = make("div", { className: "outcome" },
      make("p", { className: "result" }, make("span", {}, "cvxpy's optimal value"), this.value), this.detail);
    this.element = make("section", { className: `problem ${side}`, "data-testid": side },
      this.title, this.formulas, this.source, this.outcome, this.switches.element);
  }

  show({ title, gist, formulas, source, value, detail, switches }, current) {
    refill(this.title, [title, gist], () => [title, " ", fromHtml("small", gist)]);
    refill(this.formulas, formulas, () => formulas.flatMap(([words, html]) => [make("span", {}, words), fromHtml("span", html)]));
    const [before, struck, after] = source;
    refill(this.source, source, () => [before, struck && make("del", {}, struck), after]);
    write(this.value, value);
    write(this.detail, detail);
    this.switches.show(switches, current);
  }
}

export class Problems {
  element = make("div", { className: "problems" });
  #cards = new Map();

  constructor(store) { this.store = store; }

  show(problems, current) {
    this.element.hidden = !problems.length;
    for (const problem of problems) {
      if (!this.#cards.has(problem.side)) {
        this.#cards.set(problem.side, new Card(this.store, problem.side));
        this.element.append(this.#cards.get(problem.side).element);
      }
      this.#cards.get(problem.side).show(problem, current);
    }
  }
}
