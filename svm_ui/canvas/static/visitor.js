// What belongs to the visitor and not to one scene: choices, places in the course, and progress.

import { own, shared } from "./archive.js";

const tab = {
  choices: { notation: shared.get("notation") ?? "" },
  steps: {}, // the slug that each page was left on
  sources: {}, // whose points each step shows
  done: { seen: [], solved: [] }, // steps by view, and exercises by slug
  ...own.get("tab"),
};

export const { choices, sources } = tab;
export const save = () => own.put("tab", tab);

export function choose(changes) {
  Object.assign(choices, changes);
  if ("notation" in changes) shared.put("notation", changes.notation);
  save();
}

/** The entry for the chosen notation, or else for the first. */
export const inNotation = (entries) => (Object.hasOwn(entries, choices.notation) ? entries[choices.notation] : Object.values(entries)[0]);

export const stepOn = (page) => (tab.steps[page] ??= shared.get(`step/${page}`));

export function standOn(page, slug) {
  tab.steps[page] = slug;
  shared.put(`step/${page}`, slug);
  save();
}

/** Each tick has a key of its own, so that tabs pool their progress. */
export function tick(kind, name) {
  if (tab.done[kind].includes(name)) return;
  tab.done[kind].push(name);
  shared.put(`${kind}/${name}`, name);
}

export const ticked = (kind) => [...new Set([...tab.done[kind], ...shared.keys(`${kind}/`).map(shared.get)])];

export const lastView = () => tab.last ?? shared.get("last");

export function arriveAt(view) {
  tick("seen", view);
  shared.put("last", (tab.last = view));
}
