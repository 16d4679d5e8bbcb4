// A link or some code on a Streamlit page, with its Copy button.

import { copyButton } from "./clipboard.js";
import { make, write } from "./dom.js";
import { rootIn } from "./reading.js";

export function mount({ parentElement, data }) {
  const { text, what, isShown, colours } = JSON.parse(data);
  const [root, isNew] = rootIn(parentElement, "copyable", colours);
  if (isNew) {
    const code = make("code", { tabIndex: 0, role: "region", "aria-label": what, hidden: !isShown });
    root.append(code, copyButton(code, what));
  }
  write(root.firstChild, text);
}
