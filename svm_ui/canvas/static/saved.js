// Under the stage: what this browser has kept, and the way to forget it all.

import { forgetEverything, versions } from "./archive.js";
import { make, write } from "./dom.js";

const WHEN = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", hour: "numeric", minute: "numeric" });

export class Saved {
  status = make("span");
  offer = make("div", { className: "offer", hidden: true });

  constructor(store) {
    this.store = store;
    this.earlier = this.#button("Earlier scenes", () => this.#listEarlier());
    this.element = make("div", { className: "saved" }, this.status, this.earlier, this.#button("Forget everything", () => this.#confirm()), this.offer);
  }

  #button(text, onclick) { return make("button", { type: "button", onclick }, text); }

  #ask(text, ...buttons) {
    this.offer.replaceChildren(make("p", {}, text), make("div", { className: "actions" }, ...buttons, this.#button("Cancel", () => this.refresh())));
    this.offer.hidden = false;
    this.offer.scrollIntoView({ block: "nearest" });
  }

  #confirm() {
    this.#ask("This deletes your points and your progress from this browser, in every tab. It cannot be undone.",
      this.#button("Yes, forget it all", forgetEverything));
  }

  #listEarlier() {
    const { store } = this;
    const others = versions(store.deskName).filter(({ now }) => JSON.stringify(now.scene) !== JSON.stringify(store.scene));
    this.#ask(others.length ? "These were in other tabs, or were replaced by other points." : "There are no other scenes yet.",
      ...others.map(({ now, time }) => this.#button(`${now.scene.x.length} points, ${WHEN.format(time)}`, () => store.apply({ ...now, change: "open" }))));
  }

  refresh() {
    const { isSaved, deskName } = this.store;
    write(this.status, isSaved ? "Your work is saved in this browser." : "This browser's storage is full or switched off. Use Share to keep your work.");
    this.earlier.hidden = !["playground", "loaded"].includes(deskName);
    this.offer.hidden = true;
  }
}
