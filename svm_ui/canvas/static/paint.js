// Plotly's scatter traces on a 2-D canvas, which is quick enough to follow the pointer.

import { make } from "./dom.js";

const POLYGONS = {
  square: [[-1, -1], [1, -1], [1, 1], [-1, 1]],
  diamond: [[0, -1.3], [1.3, 0], [0, 1.3], [-1.3, 0]],
  "triangle-up": [[-1.15, 0.5], [1.15, 0.5], [0, -1]],
  "triangle-down": [[-1.15, -0.5], [1.15, -0.5], [0, 1]],
  cross: [[3, 1], [1, 1], [1, 3], [-1, 3], [-1, 1], [-3, 1], [-3, -1], [-1, -1], [-1, -3], [1, -3],
    [1, -1], [3, -1]].map(([x, y]) => [0.4 * x, 0.4 * y]),
};
const STAMP_FROM = 150; // markers in a trace, from which copying one image beats drawing each
const LAYER_FROM = 300;

function drawMarker(pen, marker, x, y, size) {
  const r = size / 2;
  pen.beginPath();
  if (marker.symbol === "x-thin") {
    pen.moveTo(x - r, y - r); pen.lineTo(x + r, y + r);
    pen.moveTo(x - r, y + r); pen.lineTo(x + r, y - r);
  } else if (marker.symbol in POLYGONS) {
    for (const [dx, dy] of POLYGONS[marker.symbol]) pen.lineTo(x + r * dx, y + r * dy);
    pen.closePath();
  } else {
    pen.arc(x, y, r, 0, 2 * Math.PI);
  }
  if (!/-(open|thin)$/.test(marker.symbol)) pen.fill();
  if (marker.line.width) pen.stroke();
}

function dip(pen, marker) {
  pen.fillStyle = marker.color;
  pen.strokeStyle = marker.line.color;
  pen.lineWidth = marker.line.width;
  pen.setLineDash([]);
}

const stamps = new Map();

function stamp(marker, size) {
  const key = [marker.symbol, marker.color, marker.line.color, marker.line.width, size, devicePixelRatio].join();
  if (!stamps.has(key)) {
    if (stamps.size > 500) stamps.clear();
    const side = 2 * Math.ceil((0.65 * size + marker.line.width) * devicePixelRatio);
    const pen = new OffscreenCanvas(side, side).getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    dip(pen, marker);
    drawMarker(pen, marker, side / 2 / devicePixelRatio, side / 2 / devicePixelRatio, size);
    stamps.set(key, pen.canvas.transferToImageBitmap());
  }
  return stamps.get(key);
}

const layers = new Map();

/** A class of many points is kept as an image, less the one that is being dragged. */
function paintClass(pen, trace, toX, toY) {
  const { x, y, name } = trace;
  const { width, height } = pen.canvas;
  const key = JSON.stringify([trace.marker, x.length, width, height, toX(0), toX(1), toY(0), toY(1)]);
  let layer = layers.get(name);
  const moved = layer?.key === key ? [...x.keys()].filter((n) => x[n] !== layer.x[n] || y[n] !== layer.y[n]) : null;
  const only = (keep) => ({ ...trace, x: x.filter((_, n) => keep(n)), y: y.filter((_, n) => keep(n)) });
  if (!moved || moved.some((n) => n !== layer.loose)) {
    const image = layer?.image ?? new OffscreenCanvas(width, height);
    layer = { key, x, y, image: Object.assign(image, { width, height }), loose: moved?.length === 1 ? moved[0] : -1 };
    layers.set(name, layer);
    const own = image.getContext("2d");
    own.scale(devicePixelRatio, devicePixelRatio);
    paintMarkers(own, only((n) => n !== layer.loose), toX, toY);
  }
  pen.drawImage(layer.image, 0, 0, width / devicePixelRatio, height / devicePixelRatio);
  paintMarkers(pen, only((n) => n === layer.loose), toX, toY);
}

function paintMarkers(pen, { x, y, marker }, toX, toY) {
  const sizeOf = (n) => marker.size[n] ?? marker.size;
  dip(pen, marker);
  if (x.length < STAMP_FROM) {
    x.forEach((_, n) => drawMarker(pen, marker, toX(x[n]), toY(y[n]), sizeOf(n)));
    return;
  }
  const images = new Map();
  pen.save();
  pen.resetTransform();
  for (let n = 0; n < x.length; n++) {
    const size = Math.round(2 * sizeOf(n)) / 2;
    if (!images.has(size)) images.set(size, stamp(marker, size));
    const image = images.get(size);
    const half = image.width / 2;
    pen.drawImage(image, Math.round(toX(x[n]) * devicePixelRatio) - half,
      Math.round(toY(y[n]) * devicePixelRatio) - half);
  }
  pen.restore();
}

function paintPath(pen, { x, y, line, fill, fillcolor }, toX, toY) {
  pen.beginPath();
  x.forEach((_, n) => {
    if (x[n] === null) return;
    if (n === 0 || x[n - 1] === null) pen.moveTo(toX(x[n]), toY(y[n]));
    else pen.lineTo(toX(x[n]), toY(y[n]));
  });
  if (fill) {
    pen.fillStyle = fillcolor;
    pen.fill();
  }
  if (!line.width) return;
  const unit = Math.max(line.width, 3);
  pen.setLineDash({ solid: [], dash: [3 * unit, 3 * unit], dot: [unit, unit] }[line.dash]);
  pen.strokeStyle = line.color;
  pen.lineWidth = line.width;
  pen.lineJoin = "bevel";
  pen.stroke();
}

function paintText(pen, { x, y, text, textfont }, toX, toY) {
  pen.fillStyle = textfont.color;
  pen.font = `${textfont.size}px "Source Sans", "Source Sans Pro", system-ui, sans-serif`;
  pen.textAlign = "center";
  x.forEach((_, n) => pen.fillText(text[n], toX(x[n]), toY(y[n]) + textfont.size / 4));
}

const PAINTERS = { markers: paintMarkers, lines: paintPath, text: paintText };

export function paint(pen, traces, toX, toY) {
  for (const trace of traces) {
    (trace.meta && trace.x.length >= LAYER_FROM ? paintClass : PAINTERS[trace.mode])(pen, trace, toX, toY);
  }
}

/** A pen for an empty canvas, which draws only inside this area. */
export function cleared(canvas, area) {
  const pixels = [area.left + area.width, area.top + area.height].map((length) => Math.ceil(length * devicePixelRatio));
  if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) {
    [canvas.width, canvas.height] = pixels;
    canvas.style.width = `${pixels[0] / devicePixelRatio}px`;
  }
  const pen = canvas.getContext("2d");
  pen.restore(); // Safari before 17 has no reset()
  pen.clearRect(0, 0, ...pixels);
  pen.save();
  pen.beginPath();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.rect(area.left, area.top, area.width, area.height);
  pen.clip();
  return pen;
}

/** A trace's sample, for a legend or a button. */
export function swatch(trace) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 44, height: 32 });
  canvas.className = "swatch";
  canvas.setAttribute("aria-hidden", "true");
  const pen = canvas.getContext("2d");
  pen.scale(2, 2);
  const sample = trace.mode === "markers"
    ? { x: [11], y: [8], marker: { ...trace.marker, size: trace.marker.symbol === "circle-open" ? 13 : 10 } }
    : trace.fill ? { x: [2, 20, 20, 2], y: [2, 2, 14, 14] } 
      : trace.line.dash === "dash" ? { x: [0, 7, null, 12, 19], y: [8, 8, null, 8, 8] } : { x: [0, 19], y: [8, 8] };
  paint(pen, [{ ...trace, ...sample }], (x) => x, (y) => y);
  return canvas;
}

export const legendEntry = (trace) => make("span", trace.symbol ? { "data-symbol": trace.symbol } : {}, swatch(trace), trace.meta?.label ?? trace.name);
