// Keys: editing while the plot has the focus, and shortcuts anywhere on the page.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export const KEYS = [
  ["Arrows", "move the cursor, or what is selected (Shift: finely); at the edge, the view follows"],
  ["Enter", "add a point at the cursor, or tap the selected one; otherwise, check an exercise"],
  ["N, B", "select the next or previous point or handle"],
  ["F, Delete", "flip or delete the selected point"],
  ["Escape", "let go of it, or stop presenting"],
  ["1 – 6", "choose the class"],
  ["K", "next kernel"],
  ["Z, Y", "undo, redo"],
  ["H, P", "hide the solution, present"],
  ["Page Up, Down", "previous or next step, while presenting"],
];

/** A key by its Latin name. Where a keyboard has other letters, or digits only with Shift, its place counts. */
function named({ key, code }) {
  const [, digit, letter] = /^(?:Digit(\d)|Key(\w))$/.exec(code) ?? [];
  return (digit ?? (/^[^\0-~]+$/.test(key) && letter || key)).toLowerCase();
}

export function listenToEditingKeys(editor) {
  const { plot, store } = editor;
  let cursor = null;
  let selected = -1; // counts the handles, then the points

  function target() {
    const { handles } = editor.picture;
    if (selected < 0 || selected >= handles.length + store.scene.x.length) return null;
    return selected < handles.length ? { handle: handles[selected] } : { point: selected - handles.length };
  }

  function describe() {
    const { handle, point } = target() ?? {};
    const { classes } = editor.picture;
    const name = handle?.label ?? (point === undefined ? "Cursor"
      : `Point ${point + 1}, class ${classes[Math.min(store.scene.labels[point], classes.length - 1)]},`);
    plot.showCursor(cursor);
    editor.announce(`${name} at ${editor.rounded(cursor, false).join(", ")}`);
  }

  function select(by) {
    const count = editor.picture.handles.length + store.scene.x.length;
    if (!count) return;
    selected = ((selected < 0 && by < 0 ? 0 : selected) + by + count) % count;
    cursor = editor.placeOf(target());
  }

  function nudge([right, up], finely) {
    const { view } = store.scene;
    const share = finely ? 1 / 400 : 1 / 80;
    const [across, high] = editor.snaps ? editor.picture.grid : [share * (view[1] - view[0]), share * 4 / 3 * (view[3] - view[2])];
    const at = [plot.toX(cursor[0] + right * across), plot.toY(cursor[1] + up * high)];
    if (!plot.contains(...at)) return editor.pan(view, [right / 8, up / 8]);
    cursor = plot.placeAt(...at);
    if (target()) editor.grab(target())(cursor);
  }

  function bringIntoView() {
    const [x0, x1, y0, y1] = plot.view;
    cursor = cursor ? plot.placeAt(plot.toX(cursor[0]), plot.toY(cursor[1])) : [(x0 + x1) / 2, (y0 + y1) / 2];
  }

  plot.element.addEventListener("focus", () => {
    if (!editor.picture || !plot.element.matches(":focus-visible")) return;
    bringIntoView();
    plot.showCursor(cursor);
  });

  plot.element.addEventListener("keydown", (event) => {
    if (!editor.picture || event.ctrlKey || event.metaKey || event.altKey) return;
    const canAct = !plot.cursor.hidden && (target() || editor.allows("add"));
    if (event.key === "Enter" && (event.repeat || (editor.picture.enter && !canAct))) return;
    const point = target()?.point;
    if (point !== undefined) cursor = editor.placeOf({ point });
    bringIntoView();
    const key = named(event);
    if (event.key in ARROWS) store.together(`nudge ${selected}`, () => nudge(ARROWS[event.key], event.shiftKey));
    else if (key === "n" || key === "b") select(key === "n" ? 1 : -1);
    else if ((key === "enter" || key === " ") && !target()) editor.add(cursor);
    else if (key === "escape" && target()) selected = -1;
    else if (point === undefined) return;
    else if (key === "enter" || key === " ") editor.tap(point);
    else if (key === "f") editor.flip(point);
    else if (key === "delete" || key === "backspace") {
      editor.remove(point);
      selected = -1;
    } else return;
    event.preventDefault();
    event.stopPropagation();
    describe();
  });
  for (const type of ["blur", "pointerdown"]) {
    plot.element.addEventListener(type, () => {
      selected = -1;
      plot.showCursor(null);
    });
  }
}

export function listenToShortcuts(editor, pager, root) {
  const { store } = editor;
  // While a box holds text that is not entered yet, no picture overwrites it.
  for (const type of ["input", "change", "focusout"]) {
    root.addEventListener(type, ({ target }) => target.type === "text" && !target.dataset.live && target.classList.toggle("unentered", type === "input"), true);
  }
  // A box takes its number at Enter too, which must come first.
  root.addEventListener("keydown", ({ key, target }) => {
    const patch = key === "Enter" && !target.closest("button, summary, a") && editor.picture?.enter;
    if (patch) setTimeout(() => store.unread || store.apply(patch));
  });
  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest?.("input:not([type=range], [type=checkbox]), textarea, select, [role=dialog], [role=grid], [role=listbox]");
    if (typing || !root.isConnected || document.querySelector("dialog[open]") || event.altKey) return;
    const key = named(event);
    const { present, hide } = store.choices;
    if (key === "z") event.shiftKey ? store.redo() : store.undo();
    else if (key === "y") store.redo();
    else if (event.ctrlKey || event.metaKey) return;
    else if (key === "p" || (key === "escape" && present)) store.choose({ present: !present });
    else if (present && (key === "pagedown" || key === "pageup")) pager.go(key === "pagedown" ? "next" : "back");
    else if (!editor.picture) return;
    else if (key >= "1" && key <= `${editor.picture.classes.length}`) store.choose({ label: Number(key) - 1 });
    else if (key === "h" && editor.allows("hide")) store.choose({ hide: !hide });
    else {
      const options = [...editor.picture.controls, ...editor.picture.folded].find(({ shortcut }) => shortcut === key)?.options;
      if (!options) return;
      const holds = ({ patch }) => Object.entries(patch.scene).every(([name, value]) => store.scene[name] === value);
      store.edit(options[(options.findIndex(holds) + 1) % options.length].patch.scene);
    }
    event.preventDefault();
  });
}
