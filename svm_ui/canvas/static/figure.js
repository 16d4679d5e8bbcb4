// A chart in the page's text.

import { make } from "./dom.js";
import { loadPlotly } from "./library.js";
import { CONFIG } from "./plot.js";
import { isDark, restyled } from "./theme.js";

export function mount({ parentElement, data }) {
  const { chart, dark } = JSON.parse(data);
  let element = parentElement.querySelector(".svm-figure");
  if (!element) {
    element = parentElement.appendChild(make("div", { className: "svm-figure", role: "img" }));
    new ResizeObserver(() => element.draw()).observe(element);
    element.addEventListener("transitionend", () => element.draw());
  }
  element.setAttribute("aria-label", chart.description);
  element.style.height = `${chart.layout.height}px`;
  element.draw = async () => {
    await loadPlotly();
    if (!element.isConnected) return;
    const key = JSON.stringify([data, element.clientWidth, isDark(element)]);
    if (key === element.drawn) return;
    element.drawn = key;
    const styled = restyled(chart, isDark(element) ? dark : {}, { marks: 1, type: 1 });
    window.Plotly.react(element, styled.data, { ...styled.layout, width: element.clientWidth }, CONFIG);
  };
  element.draw();
}
