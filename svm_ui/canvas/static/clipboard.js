// Copying. A page on plain HTTP, as a classroom's is, has no `navigator.clipboard`.

import { make, write } from "./dom.js";

const SAID_MS = 2000;

/** Returns whether it worked. Safari copies only while something is selected. */
function copy(text, beside = document.activeElement) {
  const box = make("textarea", { value: text, readOnly: true, style: "position: fixed; top: 0; opacity: 0; font-size: 16px" });
  const focused = document.activeElement;
  (beside.closest("[role=dialog]") ?? document.body).append(box); // a menu closes if the focus leaves it
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  focused.focus({ preventScroll: true });
  box.remove();
  return isCopied;
}

// For Streamlit's own buttons on code and tables.
navigator.clipboard ??= { writeText: async (text) => copy(text) || Promise.reject(new Error("The browser refused to copy.")) };

/** A button that copies the text of this element, and that a finger can find. */
export function copyButton(source, what) {
  const button = make("button", { type: "button", className: "copy", "aria-label": `Copy ${what}` }, make("span", { "aria-live": "polite" }, "Copy"));
  button.onclick = () => {
    const isCopied = copy(source.textContent, button);
    if (!isCopied) getSelection().selectAllChildren(source);
    write(button.firstChild, isCopied ? "Copied" : "Now press Ctrl+C");
    setTimeout(() => write(button.firstChild, "Copy"), SAID_MS);
  };
  return button;
}
