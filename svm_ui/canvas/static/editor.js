// What gestures and keys do to the points. The current picture says what is allowed.

import { toNextClass, toOtherSide, without } from "./relabel.js";

export class Editor {
  constructor(store, plot, announce) {
    Object.assign(this, { store, plot, announce });
    this.picture = null;
  }

  allows(tool) { return this.picture.tools.includes(tool); }
  get snaps() { return this.picture.snap || (this.allows("brush") && this.store.choices.snap); }
  get label() { return Math.min(this.store.choices.label ?? 0, this.picture.classes.length - 1); }

  /** The chosen tool, if this step has it. */
  get tool() {
    const { tool } = this.store.choices;
    return { pan: true, brush: this.allows("brush"), erase: this.allows("add") }[tool] ? tool : "place";
  }

  rounded(place, snap = this.snaps) {
    const { grid, decimals, isLine } = this.picture;
    return (isLine ? [place[0], 0] : place).map((value, k) =>
      (snap ? Math.round(value / grid[k]) * grid[k] : Number(value.toFixed(decimals[k]))) + 0);
  }

  /** The handle or else the nearest point within `reach` pixels, as {handle} or {point}. */
  targetAt(left, top, reach) {
    const away = (x, y) => Math.hypot(this.plot.toX(x) - left, this.plot.toY(y) - top);
    const handle = this.picture.handles.find(({ at }) => away(...at) <= reach + 5);
    if (handle) return { handle };
    const [{ x }, y] = [this.store.scene, this.store.heights];
    let nearest = null;
    for (let n = 0; n < x.length; n++) {
      const distance = away(x[n], y[n]);
      if (distance <= reach) [nearest, reach] = [{ point: n }, distance];
    }
    return nearest;
  }

  placeOf({ handle, point }) {
    return handle ? handle.at : [this.store.scene.x[point], this.store.heights[point]];
  }

  add(place) {
    if (!this.allows("add")) return;
    const { x, y, labels } = this.store.scene;
    const { maxPoints } = this.picture;
    if (x.length >= maxPoints) return this.announce(`A scene holds at most ${maxPoints.toLocaleString("en")} points.`, true);
    const [newX, newY] = this.rounded(place);
    this.store.edit({ x: [...x, newX], y: [...y, newY], labels: [...labels, this.label] });
  }

  /** A tap on a point picks it where the picture asks for that, and otherwise flips it. */
  tap(point) {
    const { picking } = this.picture;
    if (!picking) return this.flip(point);
    const picked = this.store.now.picks[picking.name];
    const chosen = Array.isArray(picked) ? picked : picking.chosen;
    const next = chosen.includes(point) ? chosen.filter((n) => n !== point) : [...chosen, point];
    this.store.apply({ picks: { [picking.name]: next.slice(-(picking.limit ?? 0)) } });
  }

  flip(point) {
    if (!this.allows("flip")) return;
    const { now } = this.store;
    this.store.apply(this.picture.classes.length === 2 ? toOtherSide(now, point) : toNextClass(now, point, this.label));
  }

  /** With no point left, there is nothing to erase. */
  remove(point) {
    if (!this.allows("add")) return;
    const { now } = this.store;
    this.store.apply({ ...without(now, point), choices: now.scene.x.length === 1 ? { tool: "place" } : {} });
  }

  clear() {
    this.store.apply({ change: "load", scene: this.picture.cleared, choices: this.tool === "brush" ? {} : { tool: "place" } });
  }

  /** Move the view from `view` by these shares of its width and height. */
  pan(view, shares) {
    this.store.edit({ view: view.map((edge, k) => edge + shares[k >> 1] * (view[k | 1] - view[k & 2])) });
  }

  /** A function that moves the target, from where it is now, to a place. */
  grab({ handle, point }) {
    const { x, y } = this.store.scene;
    if (!handle) {
      const places = Object.assign({}, ...this.picture.handles.map(({ moves }) => moves)); // which must not follow the point
      return (place) => {
        const now = this.store.scene;
        const [newX, height] = this.rounded(place);
        const newY = this.picture.isLine ? now.y[point] : height;
        if (!this.allows("move") || (newX === now.x[point] && newY === now.y[point])) return;
        this.store.apply({ scene: { x: now.x.with(point, newX), y: now.y.with(point, newY) }, places });
      };
    }
    return (place) => {
      const shifted = (at) => this.rounded(at.map((value, k) => value + place[k] - handle.at[k]), false);
      if (handle.points) {
        const moved = { x: [...x], y: [...y] };
        for (const n of handle.points) [moved.x[n], moved.y[n]] = shifted([x[n], y[n]]);
        return this.store.edit(moved);
      }
      const moves = Object.entries(handle.moves).map(([name, at]) => [name, shifted(at)]);
      this.store.apply({ places: { ...handle.holds, ...Object.fromEntries(moves) } });
    };
  }
}
