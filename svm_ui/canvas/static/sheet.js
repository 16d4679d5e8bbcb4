// The whole derivation on one page, for reading or printing.

import { make } from "./dom.js";
import { rootIn } from "./reading.js";
import { writeHtml } from "./text.js";
import * as visitor from "./visitor.js";

export function mount({ parentElement, data }) {
  const { sheets, asked, colours } = JSON.parse(data);
  const [root, isNew] = rootIn(parentElement, "sheet", colours);
  if (!isNew) return;
  const text = make("div", { className: "prose" });
  const buttons = Object.entries(sheets).map(([notation, { title }]) => make("button", { type: "button", onclick: () => show({ notation }) }, title));

  function show(choices) {
    visitor.choose(choices);
    const sheet = visitor.inNotation(sheets);
    Object.values(sheets).forEach((each, k) => buttons[k].setAttribute("aria-pressed", each === sheet));
    writeHtml(text, sheet.html);
  }

  root.append(make("div", { className: "toolbar" },
    make("div", { className: "segments", role: "group", "aria-label": "Notation" }, ...buttons),
    make("div", {}, make("button", { type: "button", onclick: () => window.print() }, "Print"))), text);
  window.onbeforeprint = () => {
    if (!root.isConnected) return;
    document.body.append(make("div", { className: "svm-canvas sheet paper" }, make("h1", {}, "Support vector machines: the whole derivation"), text.cloneNode(true)));
    document.documentElement.classList.add("svm-printing");
  };
  window.onafterprint = () => {
    document.querySelector(".paper")?.remove();
    document.documentElement.classList.remove("svm-printing");
  };
  show(asked ? { notation: asked } : {});
}
