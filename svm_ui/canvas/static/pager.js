// Back and Next, which go one step along the whole course.

import { make } from "./dom.js";
import { inNotation } from "./visitor.js";

export class Pager {
  constructor(store) {
    this.store = store;
    this.buttons = {
      back: make("button", { type: "button", "data-testid": "previous-step", onclick: () => this.go("back") }, "Back"),
      next: make("button", { type: "button", "data-testid": "next-step", className: "primary", onclick: () => this.go("next") }, "Next"),
    };
    this.element = make("nav", { className: "pager", "aria-label": "Course" }, this.buttons.back, this.buttons.next);
  }

  go(way) {
    const neighbour = this.store.step[way];
    if (neighbour) this.store.visit(neighbour.view);
  }

  refresh() {
    const { step } = this.store;
    this.element.hidden = !step.next;
    if (step.next) for (const [way, button] of Object.entries(this.buttons)) button.title = inNotation(step[way].titles);
  }
}
