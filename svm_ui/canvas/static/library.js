// plotly.js. It is most of a first visit's bytes, so it is fetched only once a picture is painted.

import { make } from "./dom.js";

const RETRY_MS = 3000;
let loading = null;

export const hasPlotly = () => Boolean(window.Plotly);

function fetchUntilDone(onload) {
  const onerror = ({ target }) => {
    target.remove();
    setTimeout(fetchUntilDone, RETRY_MS, onload);
  };
  document.head.append(Object.assign(make("script"), { src: new URL("plotly.js", import.meta.url), onload, onerror }));
}

export const loadPlotly = () => (loading ??= new Promise(fetchUntilDone));
