// The browser's storage. Each tab reloads from its own copy, in sessionStorage, so no other tab can
// change it. It also files its work in localStorage, under keys of its own, for tabs yet to open.

const PREFIX = "svm-lab/";
const FORGOTTEN = "forgotten"; // changes whenever everything is forgotten
const UNDO_CHARACTERS = 5e5; // of a desk's history, that outlive the page
const KEPT = 8; // filed versions of each desk

/** A plot in another site's page keeps nothing, so it can touch neither the visitor's work nor another plot's. */
export const isEmbedded = new URLSearchParams(location.search).get("only") === "plot";

/** Storage may be full or switched off. Then the work lasts only as long as the page. */
function shelf(name) {
  const attempt = (act, otherwise) => {
    try {
      return isEmbedded ? otherwise : act(window[name]);
    } catch {
      return otherwise;
    }
  };
  return {
    get: (key) => attempt((storage) => JSON.parse(storage.getItem(PREFIX + key)), null),
    put: (key, value) => attempt((storage) => (storage.setItem(PREFIX + key, JSON.stringify(value)), true), false),
    remove: (key) => attempt((storage) => storage.removeItem(PREFIX + key)),
    keys: (folder) => attempt((storage) => Object.keys(storage), [])
      .filter((key) => key.startsWith(PREFIX + folder)).map((key) => key.slice(PREFIX.length)).sort(),
  };
}

export const own = shelf("sessionStorage");
export const shared = shelf("localStorage");

const era = shared.get(FORGOTTEN);
if (own.get(FORGOTTEN) !== era) {
  own.keys("").forEach(own.remove);
  own.put(FORGOTTEN, era);
}

function reloadIfForgotten() {
  if (shared.get(FORGOTTEN) !== era) location.reload();
}
for (const type of ["storage", "pageshow"]) window.addEventListener(type, reloadIfForgotten);

export function forgetEverything() {
  for (const each of [own, shared]) each.keys("").forEach(each.remove);
  shared.put(FORGOTTEN, Math.random());
  location.reload();
}

/** The newest entries that fit in so many characters. */
export function newest(entries, characters) {
  let start = entries.length;
  while (start > 0 && (characters -= entries[start - 1].length) >= 0) start--;
  return entries.slice(start);
}

/** Every filed version of a desk, newest first. */
export function versions(name) {
  return shared.keys(`desk/${name} `).reverse().map((key) => ({ ...shared.get(key), key })).filter(({ now }) => now);
}

export const exists = (name) => Boolean(own.keys(`desk/${name}`).length || shared.keys(`desk/${name} `).length);

/** This tab's own desk, or else the one that any tab filed last. `pin` makes that this tab's. */
export function find(name, pin) {
  const mine = own.get(`desk/${name}`);
  if (mine) return mine;
  const filed = shared.get(shared.keys(`desk/${name} `).at(-1));
  if (filed && pin) own.put(`desk/${name}`, filed);
  return filed;
}

/** The desk as any tab last left it. */
export function latest(name) {
  const [mine, filed] = [own.get(`desk/${name}`), shared.get(shared.keys(`desk/${name} `).at(-1))];
  return filed && !(mine?.time >= filed.time) ? filed : mine;
}

/** `filed(name)` is told whenever another tab files a desk. */
export function listenToOtherTabs(filed) {
  window.addEventListener("storage", ({ key, newValue }) => {
    if (newValue && key.startsWith(`${PREFIX}desk/`)) filed(key.slice(`${PREFIX}desk/`.length).split(" ")[0]);
  });
}

/** When a shelf is full, histories go first, and then points that were only loaded. */
function putDesk(onto, key, desk) {
  if (onto.put(key, desk)) return true;
  onto.remove(key); // or a reload would bring back an older state
  const others = onto.keys("desk/").map((each) => [each, onto.get(each)]).sort(([, a], [, b]) => a.time - b.time);
  for (const [each, other] of others) onto.put(each, { ...other, past: [] });
  const fits = () => onto.put(key, desk) || onto.put(key, { ...desk, past: [] });
  return fits() || others.some(([each, { byHand }]) => !byHand && (onto.remove(each), fits()));
}

/**
 * Returns whether the desk will outlive the tab. It replaces only the version that this tab filed.
 * A tab that has only looked round a desk files nothing, so as not to push another's work aside.
 */
export function keep(name, desk, isWork = true) {
  if (shared.get(FORGOTTEN) !== era) return false;
  const time = Date.now();
  const saved = { ...desk, time, key: null, past: newest(desk.past, UNDO_CHARACTERS), future: [] };
  if (!isWork && !desk.key) return putDesk(own, `desk/${name}`, saved);
  const key = `desk/${name} ${time} ${Math.random()}`;
  const isFiled = putDesk(shared, key, saved);
  if (isFiled) {
    shared.remove(desk.key);
    desk.key = key;
    const others = shared.keys(`desk/${name} `).filter((each) => each !== key);
    const spare = others.length + 1 - KEPT;
    // The oldest go, but points that were only loaded go before any that were placed by hand.
    if (spare > 0) others.sort((a, b) => Boolean(shared.get(a)?.byHand) - Boolean(shared.get(b)?.byHand)).slice(0, spare).forEach(shared.remove);
  }
  putDesk(own, `desk/${name}`, { ...saved, key: desk.key });
  return isFiled;
}

/** Release 1.0 kept a tab's work under one key. A tab that is open during the upgrade still has it. */
function upgrade() {
  const { state } = JSON.parse(sessionStorage.getItem("svm-lab"));
  const scene = { ...state.scene, home: state.scene.view };
  keep("playground", { now: { scene, values: {}, picks: {}, places: {} }, past: [], byHand: true, stamp: Math.random() });
  for (const [word, slug] of Object.keys(state.knobs).map((name) => name.split(" "))) if (word === "solved") shared.put(`solved/${slug}`, slug);
  sessionStorage.removeItem("svm-lab");
}
try {
  if (!isEmbedded) upgrade();
} catch {
  // There is nothing to upgrade, or no storage.
}
