// Our own text, which the server sends as HTML. A visitor's text never comes this way.

import { make } from "./dom.js";
import { typeset } from "./maths.js";

const shown = new WeakMap();

/** Only the formulas that have changed are typeset again. */
export function writeHtml(element, html) {
  if (shown.get(element) === html) return element;
  shown.set(element, html);
  const before = new Map([...element.querySelectorAll(".maths")].map((each) => [each.dataset.latex, each]));
  element.innerHTML = html;
  for (const each of element.querySelectorAll(".maths")) {
    const same = before.get(each.dataset.latex);
    before.delete(each.dataset.latex);
    if (same) each.replaceWith(same);
    else typeset(each);
  }
  return element;
}

export const fromHtml = (tag, html, properties) => writeHtml(make(tag, properties), html);

/** A glossary term opens its entry under its paragraph. */
export function listenToTerms(root) {
  root.addEventListener("click", ({ target }) => {
    const term = target.closest(".term");
    if (!term) return;
    const opens = term.ariaExpanded !== "true";
    root.querySelector(".entry")?.remove();
    for (const each of root.querySelectorAll(".term")) each.ariaExpanded = opens && each === term;
    if (opens) term.closest("p, li").after(fromHtml("div", term.dataset.entry, { className: "entry", role: "note" }));
  });
}
