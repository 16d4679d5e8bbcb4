// Figures come in the light theme's colours, at a laptop's size. These adapt them.

const SIZED = new Set(["size", "width"]);
const DATA = new Set(["x", "y", "z", "customdata", "text"]);

export function isDark(element) {
  const [red, green, blue] = getComputedStyle(element).color.match(/[\d.]+/g).map(Number);
  return red + green + blue > 384;
}

/** A copy with its colours swapped, and its marks and type resized. */
export function restyled(value, colours, sizes, key) {
  if (DATA.has(key)) return value;
  if (typeof value === "string") return value.replace(/^#[\da-f]{6}/, (colour) => colours[colour] ?? colour); // keeping any opacity
  if (typeof value === "number") return SIZED.has(key) ? value * sizes.marks : value;
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((each) => restyled(each, colours, sizes, key));
  const copy = {};
  if (key?.endsWith("font")) sizes = { marks: sizes.type };
  for (const name in value) copy[name] = restyled(value[name], colours, sizes, name);
  if (value.type === "bar") copy.width = value.width; // in the axis's units, not in pixels
  return copy;
}
