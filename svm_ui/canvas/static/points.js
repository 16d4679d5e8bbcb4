// The table of points. A cell's text goes into a knob when the cell is left, and Python reads it.

import { optionButtons } from "./controls.js";
import { make, refill, write } from "./dom.js";
import { toOtherSide, without } from "./relabel.js";
import { OF_POINTS } from "./store.js";

const KNOB = `${OF_POINTS}typed`;
const HINT = "Type numbers such as -1.5, 2/3 or sqrt(2). Tab goes on, and the last row adds a point.";
const MISFIT = "That text does not fit these columns. Paste it into Your data, which reads any table.";

/** Pasted text as rows of cells. A bare comma may be a decimal mark, so it must fill the row. */
function cellsOf(text, room) {
  const splits = ["\t", ";", ", ", ",", / +/].map((between) => [between, text.trim().split(/\r?\n/).map((line) => line.split(between))]);
  const isSplit = ([between, rows]) => rows.every(({ length }) => length > 1 && (length >= room || between !== ","));
  return (splits.find(isSplit) ?? splits[0])[1];
}

export class PointsTable {
  head = make("div", { role: "row" });
  body = make("div", { role: "rowgroup" });
  message = make("p", { "aria-live": "polite" });
  pages = make("div", { className: "actions" });
  element = make("div", { className: "points", hidden: true },
    make("div", { role: "table", "aria-label": "The points" }, this.head, this.body), this.message, this.pages);
  #table = null;
  #isClosed = false; // by a picture, and not merely waiting for the first
  #dirty = null; // the box whose text has not been sent yet

  constructor(store) { this.store = store; }

  /** See `Typed`, in typed_rows.py. */
  get #typed() {
    try {
      const { edits, new: added } = JSON.parse(this.store.now.values[KNOB]);
      return { edits: [...edits], new: [...added] };
    } catch {
      return { edits: [], new: [] };
    }
  }

  #keep(typed) { this.store.apply({ values: { [KNOB]: JSON.stringify(typed) } }); }
  #boxes(row) { return [...row?.querySelectorAll("input") ?? []]; }
  #numberOf(row) { return this.#table.first + [...this.body.children].indexOf(row); }

  /** Put rows of texts into the table, from this row and column on. */
  #enter(first, column, texts) {
    const [typed, { x, y }] = [this.#typed, this.store.scene];
    texts.forEach((cells, k) => {
      const n = first + k;
      while (typed.new.length <= n - x.length) typed.new.push({ cells: [] });
      let row = typed.new[n - x.length] ?? typed.edits.find(({ point }) => point === n);
      if (!row) typed.edits.push(row = { cells: [], point: n, was: [x[n], y[n]] });
      cells.forEach((text, j) => { row.cells[column + j] = text; });
    });
    this.#dirty = null;
    this.#keep(typed);
  }

  #delete(n) {
    const [typed, { x }] = [this.#typed, this.store.scene];
    if (n >= x.length) return this.#keep({ ...typed, new: typed.new.toSpliced(n - x.length, 1) });
    this.store.apply(without(this.store.now, n));
  }

  #addRow() {
    const { headings } = this.#table;
    const row = make("div", { role: "row" }, make("span", { role: "rowheader" }));
    const boxes = headings.map((_, column) => {
      const box = make("input", { type: "text", maxLength: 60, autocomplete: "off", autocapitalize: "off", spellcheck: false });
      box.onfocus = () => box.select();
      box.oninput = () => {
        this.#dirty = box;
        if (!row.nextSibling && this.#table.isLast) this.#addRow();
      };
      box.onblur = () => this.#dirty === box && this.#enter(this.#numberOf(row), column, [[box.value]]);
      box.onkeydown = ({ key }) => {
        if (key !== "Enter") return;
        box.blur();
        (this.#boxes(row.nextSibling)[column === headings.length - 1 ? 0 : column] ?? box).focus();
      };
      box.onpaste = (event) => {
        const room = headings.length - column;
        const texts = cellsOf(event.clipboardData.getData("text"), room);
        if (texts.flat().length < 2) return;
        event.preventDefault();
        const fits = texts.every((cells) => cells.length <= room && !/^[([{]/.test(cells[0]));
        if (fits) return this.#enter(this.#numberOf(row), column, texts);
        write(this.message, MISFIT);
        this.message.classList.add("fault");
      };
      return box;
    });
    const label = boxes.at(-1);
    label.placeholder = "+1";
    const flip = () => {
      const n = this.#numberOf(row);
      const isTyped = n >= this.store.scene.x.length || this.#dirty === label || this.#typed.edits.some(({ point }) => point === n);
      if (!isTyped) return this.store.apply(toOtherSide(this.store.now, n));
      label.value = ["", "+1", "1", "+"].includes(label.value.trim()) ? "−1" : "+1";
      this.#enter(n, boxes.length - 1, [[label.value]]);
    };
    const button = (text, onclick) => make("button", { type: "button", tabIndex: -1, onclick }, text);
    row.append(...boxes.map((box) => make("span", { role: "cell" }, box)),
      make("span", { role: "cell" }, button("±", flip), button("✕", ({ detail }) => detail < 2 && this.#delete(this.#numberOf(row)))));
    this.body.append(row);
    this.#name(row);
  }

  #name(row) {
    const number = this.#numberOf(row) + 1;
    write(row.firstChild, `${number}`);
    this.#boxes(row).forEach((box, k) => { box.ariaLabel = `Row ${number}, ${this.#table.headings[k]}`; });
    row.querySelectorAll("button").forEach((button, k) => { button.title = button.ariaLabel = `${["Flip the class of", "Delete"][k]} row ${number}`; });
  }

  show(table) {
    const wasHidden = this.element.hidden;
    const wasClosed = this.#isClosed;
    this.element.hidden = this.#isClosed = !table;
    if (!table) return;
    if (`${[table.first, table.headings]}` !== `${[this.#table?.first, this.#table?.headings]}` && !this.#follow(table)) this.body.replaceChildren();
    this.#table = table;
    refill(this.head, table.headings, () => ["", ...table.headings, ""].map((name) => make("span", { role: "columnheader" }, name)));

    const rows = table.isLast ? [...table.rows, ...this.#typed.new.map(({ cells }) => cells), []] : table.rows;
    const holds = (box) => [...this.body.children].findIndex((row) => row.contains(box));
    const count = Math.max(rows.length, holds(document.activeElement) + 1, table.isLast && this.#dirty ? holds(this.#dirty) + 2 : 0);
    while (this.body.children.length > count) this.body.lastChild.remove();
    while (this.body.children.length < count) this.#addRow();
    [...this.body.children].forEach((row, n) => {
      this.#name(row);
      this.#boxes(row).forEach((box, k) => {
        const text = rows[n]?.[k] ?? "";
        box.ariaInvalid = table.faults.some(({ row: at, column }) => at === table.first + n && column === k);
        if (box === this.#dirty || box.value === text) return;
        box.value = text;
        if (box === document.activeElement) box.select();
      });
    });
    write(this.message, table.faults[0]?.text ?? HINT);
    this.message.classList.toggle("fault", table.faults.length > 0);
    optionButtons(this.store, this.pages, table.buttons);
    if (!wasHidden) return;
    this.element.firstChild.scrollTop = 1e6;
    if (wasClosed) this.element.scrollIntoView({ block: "nearest" }); // on a phone, it opens under the plot
  }

  /** When typing fills a page, the rows that begin the next one keep their boxes, and the focus. */
  #follow({ first, headings }) {
    const passed = first - this.#table?.first;
    if (!(passed > 0 && passed < this.body.children.length) || `${headings}` !== `${this.#table.headings}`) return false;
    for (const row of [...this.body.children].slice(0, passed)) row.remove();
    return true;
  }
}
