// Mouse, pen and touch on the plot.

const DOUBLE_CLICK_MS = 500;
const OPEN_MENU = "[aria-haspopup][aria-expanded=true], [role=dialog], [role=menu], [data-testid=stSidebar][aria-expanded=true]";
const REACH = { mouse: 8, other: 16 }; // pixels within which a point is hit
const SLOP = { mouse: 3, other: 7 }; // pixels of movement that still count as a tap
const PAN_FROM = 14; // a hurried click on empty space slides a little, and must still count
const BRUSH = { radius: 26, spacing: 9 };

/** All that changes until the pointer is lifted is one gesture. `moved` is told of the pointer meanwhile. */
export function hold(store, moved) {
  const release = new AbortController();
  const { signal } = release;
  store.begin();
  if (moved) window.addEventListener("pointermove", moved, { signal });
  for (const type of ["pointerup", "pointercancel"]) {
    window.addEventListener(type, () => {
      release.abort();
      store.end();
    }, { signal });
  }
}

export function listenToPointer(editor, light) {
  const { plot, store } = editor;
  const { element } = plot;
  let gesture = null;

  const pixels = ({ clientX, clientY }) => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const byDevice = (sizes, event) => sizes[event.pointerType] ?? sizes.other;
  const targetOf = (event) => editor.targetAt(...pixels(event), byDevice(REACH, event));

  function spray([left, top]) {
    const [radius, angle] = [BRUSH.radius * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
    const at = [left + radius * Math.cos(angle), top + radius * Math.sin(angle)];
    if (plot.contains(...at)) editor.add(plot.placeAt(...at));
  }

  function erase(at) {
    const point = editor.targetAt(...at, REACH.other)?.point;
    if (point !== undefined) editor.remove(point);
  }

  // This listener comes before Streamlit's, so it sees a menu that the press is about to close.
  let [before, press] = [null, null];
  window.addEventListener("pointerdown", ({ timeStamp, x, y, pointerType }) => {
    const isNear = press && Math.hypot(x - press.x, y - press.y) <= 2 * byDevice(SLOP, { pointerType });
    before = isNear && timeStamp - press.timeStamp < DOUBLE_CLICK_MS ? press : null;
    press = { timeStamp, x, y, closes: Boolean(document.querySelector(OPEN_MENU)) };
  }, true);

  element.addEventListener("pointerdown", (event) => {
    element.dataset.pointer = event.pointerType;
    const isRightClick = event.button !== 0 || event.ctrlKey; // as Ctrl makes it, on a Mac
    if (!editor.picture || gesture || isRightClick || press.closes) return;
    const start = pixels(event);
    const target = targetOf(event);
    if (!target && !plot.contains(...start)) return;
    const tool = target?.handle ? "place" : event.altKey ? "erase" : editor.tool;
    gesture = { id: event.pointerId, desk: store.desk, view: store.scene.view, tool, target, start, last: start, dragged: false };
    // The second half of a double click, or a click that enters what was typed, may begin a drag but is no tap.
    gesture.isTap = !before && !document.querySelector("input.unentered:focus");
    element.setPointerCapture(event.pointerId);
    document.querySelector(".svm-canvas input:focus")?.blur();
    plot.showCursor(null);
    light();
    if (tool === "place" || tool === "pan") return;
    store.begin();
    if (gesture.isTap) (tool === "brush" ? spray : erase)(start);
  });

  element.addEventListener("pointermove", (event) => {
    if (!editor.picture) return;
    if (event.pointerId !== gesture?.id) {
      element.dataset.pointer = event.pointerType;
      const isPlacing = editor.tool === "place";
      element.dataset.over = isPlacing && targetOf(event) ? "target" : isPlacing && !editor.allows("add") ? "pan" : editor.tool;
      return light(plot.symbolAt(...pixels(event)));
    }
    if (gesture.desk !== store.desk) return; // a key has changed the step in mid-drag
    const at = pixels(event);
    const from = ([left, top]) => Math.hypot(at[0] - left, at[1] - top);
    if (gesture.tool === "erase") return erase(at);
    if (gesture.tool === "brush") {
      const dabs = Math.floor(from(gesture.last) / BRUSH.spacing);
      for (let k = 1; k <= dabs; k++) spray(gesture.last.map((value, i) => value + (at[i] - value) * k / dabs));
      if (dabs) gesture.last = at;
      return;
    }
    if (gesture.tool === "place" && !gesture.target && event.pointerType !== "touch" && from(gesture.start) > PAN_FROM) gesture.tool = "pan";
    if (gesture.tool === "pan") {
      store.begin();
      return editor.pan(gesture.view, [(gesture.start[0] - at[0]) / plot.area.width, (at[1] - gesture.start[1]) / plot.area.height]);
    }
    if (!gesture.dragged && from(gesture.start) <= byDevice(SLOP, event)) return;
    gesture.dragged = true;
    if (!gesture.target) return;
    store.begin();
    gesture.move ??= editor.grab(gesture.target);
    gesture.move(plot.placeAt(...at));
  });

  function finish(event) {
    if (event.pointerId !== gesture?.id) return;
    const { desk, tool, target, start, dragged, isTap } = gesture;
    gesture = null;
    if (event.type === "pointerup" && isTap && tool === "place" && editor.picture && desk === store.desk) {
      if (!target && !(dragged && event.pointerType === "touch")) editor.add(plot.placeAt(...start));
      else if (target?.point !== undefined && !dragged) editor.tap(target.point);
    }
    store.end();
  }
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) element.addEventListener(type, finish);

  element.addEventListener("contextmenu", (event) => {
    const point = editor.picture && !gesture?.dragged ? targetOf(event)?.point : undefined;
    if (gesture) gesture.isTap = false; // a long press
    if (point === undefined) return;
    event.preventDefault();
    gesture = null;
    editor.remove(point);
    store.end();
  });

  // A finger on a point, or holding any tool but Place, is ours. Anywhere else it scrolls the page.
  element.addEventListener("touchstart", (event) => {
    event.stopPropagation();
    if (gesture && (gesture.target || gesture.tool !== "place")) event.preventDefault();
  }, { capture: true, passive: false });
  element.addEventListener("mousedown", (event) => event.stopPropagation(), true);
}
