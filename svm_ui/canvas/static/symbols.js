// A symbol has one colour everywhere, and pointing at it in one place lights it in the others.

import { make } from "./dom.js";

const sheet = document.head.appendChild(make("style"));

export function colourSymbols({ symbols, dark }) {
  sheet.textContent ||= Object.entries(symbols).map(([name, colour]) => `
    .svm-canvas { --symbol-${name}: ${colour}; }
    .svm-canvas[data-theme="dark"] { --symbol-${name}: ${dark[colour]}; }
    .svm-canvas [data-symbol="${name}"] { --symbol: var(--symbol-${name}); }
    .svm-canvas[data-lit="${name}"] [data-symbol="${name}"] { --lit: 24%; }`).join("");
}

/** Returns the function that lights a symbol, or none. `lit(symbol)` is told of each change. */
export function listenToSymbols(root, lit) {
  const light = (symbol = "") => {
    if (symbol === (root.dataset.lit ?? "")) return;
    root.dataset.lit = symbol;
    lit(symbol);
  };
  root.addEventListener("pointerover", ({ target }) => target.closest(".plot, .chart") || light(target.closest("[data-symbol]")?.dataset.symbol));
  root.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || light());
  return light;
}
