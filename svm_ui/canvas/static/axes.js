// A plot's grid, ticks and titles on a 2-D canvas, for where there is no plotly to draw them.

import { cleared, paint } from "./paint.js";

export const LETTER = 0.55; // a digit's width, in units of the font's size

/** The count of letters in the y-axis's longest label. */
export const longestTick = ({ ticks }) => Math.max(0, ...ticks[1].map(([, text]) => text.length));

/** `ticks` and `titles` are for the x-axis and then the y-axis. `colours` has `grid`, `frame` and `text`. */
export function paintAxes(canvas, { toX, toY, area: { left, top, width, height } }, size, { ticks: [across, up], titles, colours, font }) {
  const [right, bottom] = [left + width, top + height];
  const pen = cleared(canvas, { left: 0, top: 0, ...size });
  const draw = (trace) => paint(pen, [trace], (x) => x, (y) => y);
  const line = (x, y, color = colours.grid) => draw({ mode: "lines", line: { color, width: 1, dash: "solid" }, x, y });
  const words = (x, y, text) => draw({ mode: "text", textfont: { color: colours.text, size: font }, x: [x], y: [y], text: [text] });
  const longest = Math.max(...across.map(([, text]) => text.length));
  const every = Math.ceil(across.length * (LETTER * longest + 1) * font / width);
  across.forEach(([value, text], k) => {
    line([toX(value), toX(value)], [top, bottom]);
    if (k % every === 0) words(toX(value), bottom + 0.8 * font, text);
  });
  for (const [value, text] of up) {
    line([left, right], [toY(value), toY(value)]);
    words(left - font * (0.4 + LETTER * text.length / 2), toY(value), text);
  }
  line([left, right, right, left, left], [top, top, bottom, bottom, top], colours.frame);
  words(left + width / 2, bottom + 2 * font, titles[0]);
  pen.rotate(-Math.PI / 2);
  words(-top - height / 2, 0.6 * font, titles[1]);
}
