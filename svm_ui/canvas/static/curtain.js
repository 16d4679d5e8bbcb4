// Covers the points of a question to the room, in every tab and step, until its solution is revealed.

import { shared } from "./archive.js";
import { make } from "./dom.js";

const LASTS_MS = 3 * 3600e3; // as long as a room does

const signature = ({ x, y }) => [x.length, ...[x, y].map((values) => values.reduce((sum, value, n) => sum + (n + 1) * value, 0))].join();

export class Curtain {
  constructor(root, store, showQuestion) {
    Object.assign(this, { root, store });
    this.element = make("div", { className: "curtain" },
      make("strong", {}, "The room is answering a question about these points"),
      make("p", {}, "They stay covered until you reveal its solution."),
      make("div", { className: "actions" },
        make("button", { type: "button", className: "primary", onclick: () => showQuestion() }, "Back to the question"),
        make("button", { type: "button", onclick: () => this.cover(null) }, "Show them anyway")));
    window.addEventListener("storage", () => store.page && this.refresh());
  }

  /** Cover this scene's points, or with null uncover any. */
  cover(scene) {
    shared.put("covered", scene && { points: signature(scene), until: Date.now() + LASTS_MS });
    this.refresh();
  }

  refresh() {
    const covered = shared.get("covered");
    this.root.classList.toggle("curtained", covered?.until > Date.now() && covered.points === signature(this.store.scene));
  }
}
