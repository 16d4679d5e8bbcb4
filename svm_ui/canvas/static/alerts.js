// Trouble that must be seen even while the canvas covers the rest of the page.

import { make, write } from "./dom.js";

export class Alerts {
  #lost = make("p", { role: "alert", hidden: true }, "The connection to the server is lost. Your points are safe, and the picture will return when it does.");
  #linkError = make("span");
  #link = make("p", { className: "bad-link", role: "alert", hidden: true }, this.#linkError,
    make("button", { type: "button", onclick: () => { this.#link.hidden = true; } }, "Close"));
  element = make("div", { className: "alerts" }, this.#lost, this.#link);

  showLost(isLost) { this.#lost.hidden = !isLost; }

  showLinkError(text) {
    if (text === this.#linkError.textContent) return;
    write(this.#linkError, text);
    this.#link.hidden = !text;
  }
}
