// Formulas, typeset by the KaTeX that Streamlit's Markdown uses. That is a rehype plugin, which
// turns a tree that holds LaTeX into a tree of elements.

const NAMESPACES = { svg: "http://www.w3.org/2000/svg", math: "http://www.w3.org/1998/Math/MathML" };
const ATTRIBUTES = { className: "class", ariaHidden: "aria-hidden", strokeWidth: "stroke-width", dataSymbol: "data-symbol" };
const OPTIONS = { strict: false, trust: ({ command }) => ["\\htmlClass", "\\htmlData"].includes(command) };
const FONTS = ["1em KaTeX_Main", "bold 1em KaTeX_Main", "italic 1em KaTeX_Math", "italic bold 1em KaTeX_Math", "1em KaTeX_Size1"];

let loading = null;
let transform = null;
export let isReady = false;

/** With its fonts, so that a formula has its final size when it is first measured. */
export function load() {
  const plugin = () => import("./katex.js").then((module) => { transform = module.default(OPTIONS); });
  return (loading ??= Promise.allSettled([plugin(), ...FONTS.map((font) => document.fonts.load(font))]).then(() => { isReady = true; }));
}

function built({ type, value, tagName, properties, children }, namespace) {
  if (type === "text") return value;
  namespace = NAMESPACES[tagName] ?? namespace;
  const element = document.createElementNS(namespace, tagName);
  for (const [name, each] of Object.entries(properties)) element.setAttribute(ATTRIBUTES[name] ?? name, [each].flat().join(" "));
  element.append(...children.map((child) => built(child, namespace)));
  return element;
}

/** KaTeX lets a line break after any operator. These boxes make it break at a relation if it can,
 * else between whole terms, and inside brackets only where a term is wider than the line. */
function keepTogether(formula) {
  const box = (parent) => parent.appendChild(Object.assign(document.createElement("span"), { className: "whole" }));
  let [side, term, depth] = [null, null, 0];
  for (const piece of [...formula.children]) {
    (term ??= box(side ??= box(formula))).append(piece);
    depth += piece.textContent.split(/[([{]/).length - piece.textContent.split(/[)\]}]/).length;
    if (depth <= 0) term = null;
    if (depth <= 0 && piece.querySelector(":scope > .mrel")) side = null;
  }
}

/** Fill an element with the formula in its `data-latex`. */
export function typeset(element) {
  if (!isReady) return void load().then(() => typeset(element));
  const { latex } = element.dataset;
  if (!transform) return element.append(latex);
  const className = [element.classList.contains("display") ? "math-display" : "math-inline"];
  const tree = { type: "root", children: [{ type: "element", tagName: "span", properties: { className }, children: [{ type: "text", value: latex }] }] };
  transform(tree, { message: console.error });
  element.append(...tree.children.map((node) => built(node, element.namespaceURI)));
  for (const formula of element.querySelectorAll(":scope > .katex > .katex-html")) keepTogether(formula);
}
