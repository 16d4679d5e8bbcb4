// Under the stage: what this browser has kept, and the way to forget it all.

import { forgetEverything, versions } from "./archive.js";
import { make, write } from "./dom.js";

const DOUBLE_TAP_MS = 800; // so that the second tap of a pair cannot confirm the first
const WHEN = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", hour: "numeric", minute: "numeric" });

export class Saved {
  status = make("span");
  offer = make("div", { className: "offer", hidden: true });

  constructor(store) {
    this.store = store;
    this.element = make("div", { className: "saved" }, this.status,
      this.#button("Earlier scenes", () => this.#listEarlier()), this.#button("Forget everything", () => this.#confirm()), this.offer);
  }

  #button(text, onclick) { return make("button", { type: "button", onclick }, text); }

  #ask(text, ...buttons) {
    this.offer.replaceChildren(make("p", {}, text), make("div", { className: "actions" }, this.#button("Cancel", () => this.refresh()), ...buttons));
    this.offer.hidden = false;
    this.offer.scrollIntoView({ block: "nearest" });
  }

  #confirm() {
    const yes = Object.assign(this.#button("Yes, forget it all", forgetEverything), { disabled: true });
    setTimeout(() => { yes.disabled = false; }, DOUBLE_TAP_MS);
    this.#ask("This deletes your points and your progress from this browser, in every tab. It cannot be undone.", yes);
  }

  #listEarlier() {
    const { store } = this;
    const others = versions(store.deskName).filter(({ now }) => JSON.stringify(now.scene) !== JSON.stringify(store.scene));
    this.#ask(others.length ? "These were in other tabs, or were replaced by other points." : "There are no other scenes yet.",
      ...others.map(({ now, time }) => this.#button(`${now.scene.x.length} points, ${WHEN.format(time)}`, () => store.apply({ ...now, change: "open" }))));
  }

  refresh() {
    const way = this.store.page.kind === "homework" ? "Save your answers before you leave." : "Use Share to keep your work.";
    write(this.status, this.store.isSaved ? "Your work is saved in this browser." : `This browser's storage is full or switched off. ${way}`);
    this.element.classList.toggle("failing", !this.store.isSaved);
    this.offer.hidden = true;
  }
}
