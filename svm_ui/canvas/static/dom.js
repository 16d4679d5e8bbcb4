// Making elements. Text always goes in as text.

export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children);
  return element;
}

export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The link stays out of the page, where a click on it would close the open menu. */
export const download = (name, href) => make("a", { href, download: name }).click();

const built = new WeakMap();

/** Refill an element only if what it shows has changed, so that focus and hover stay put. */
export function refill(element, shown, build) {
  const key = JSON.stringify(shown);
  if (built.get(element) === key) return;
  built.set(element, key);
  const focused = [...element.querySelectorAll("button")].indexOf(document.activeElement);
  element.replaceChildren(...build());
  element.querySelectorAll("button")[focused]?.focus();
}
