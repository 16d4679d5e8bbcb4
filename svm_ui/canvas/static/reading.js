// What the pages without a canvas share: our styles, our theme, and text in the chosen notation.

import { make } from "./dom.js";
import { colourSymbols } from "./symbols.js";
import { listenToTerms } from "./text.js";
import { isDark } from "./theme.js";

/** The page's root, and whether it is new. */
export function rootIn(parentElement, name, colours) {
  const found = parentElement.querySelector(`.${name}`);
  if (found) return [found, false];
  const root = parentElement.appendChild(make("div", { className: `svm-canvas reading ${name}` }));
  const followTheme = () => { root.dataset.theme = isDark(root) ? "dark" : "light"; };
  root.addEventListener("transitionend", followTheme);
  followTheme();
  colourSymbols(colours);
  listenToTerms(root);
  return [root, true];
}
