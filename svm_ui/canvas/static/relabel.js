// The patches that flip or delete a point.
//
// On a page with two sides, every class but the first is −1. A point that is flipped out of such a
// class is listed in a pick, so that flipping it back gives it its own class again.

const FORMERLY = "formerly of class ";

const formerClasses = (picks) => Object.entries(picks).filter(([name, points]) => name.startsWith(FORMERLY) && Array.isArray(points));
const relisted = (picks, change) => Object.fromEntries(formerClasses(picks).map(([name, points]) => [name, change(points)]));

export function toOtherSide({ scene: { labels }, picks }, point) {
  const former = [2, 3, 4, 5].find((label) => picks[FORMERLY + label]?.includes?.(point)) ?? 1;
  const lists = relisted(picks, (points) => points.filter((n) => n !== point));
  if (labels[point] > 1) (lists[FORMERLY + labels[point]] ??= []).push(point);
  return { scene: { labels: labels.with(point, labels[point] ? 0 : former) }, picks: lists };
}

/** Through the classes that are in use, or up to the chosen one. */
export function toNextClass({ scene: { labels } }, point, chosen) {
  const used = Math.max(2, chosen + 1, ...labels.map((label) => label + 1));
  return { scene: { labels: labels.with(point, (labels[point] + 1) % used) } };
}

export function without({ scene: { x, y, labels }, picks }, point) {
  const [cut, renumbered] = [(list) => list.toSpliced(point, 1), (n) => (n === point ? [] : n - (n > point))];
  return { change: "renumber", scene: { x: cut(x), y: cut(y), labels: cut(labels) }, picks: relisted(picks, (points) => points.flatMap(renumbered)) };
}
