// A student's page in a room. The answer is drawn here as the finger moves, and sent on release.

import { Board } from "./board.js";
import { call, inTurn } from "./calls.js";
import { make, write } from "./dom.js";
import { Editor } from "./editor.js";
import { listenToEditingKeys } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";

const { code, dark } = document.body.dataset;
const isNumbered = code !== "0";
const darkness = matchMedia("(prefers-color-scheme: dark)");

let [shown, seen] = [null, ""]; // the question on screen, and its version
let [answer, verdict] = [null, ""];
let isUnsent = false;
let [trouble, refusal] = ["", ""]; // with the connection, and with the last answer

export const board = new Board();
const [heading, setting, instruction, summary] = [make("h1"), make("p", { className: "muted" }), make("p"), make("p")];
const status = make("p", { className: "status", role: "status" });
const speaker = make("p", { className: "unseen", "aria-live": "polite" });
const number = make("input", { type: "text", inputMode: "numeric", pattern: "[0-9]{5}", title: "five digits", required: true, autocomplete: "off" });
const joining = make("form", { hidden: true, onsubmit: (event) => { event.preventDefault(); location.assign(number.value); } },
  make("label", { className: "value" }, "The room's number, from the projector", number), make("button", { className: "primary" }, "Join"));
document.querySelector("main").replaceChildren(heading, setting, instruction, board.element, board.options, status, joining, summary, speaker);
board.plot.element.setAttribute("aria-label", "The points. Press N to select a point or a handle, the arrows to move it, and Enter to pick it.");

const ends = () => answer?.ends ?? shown.ends;

/** As much of the canvas's store as its gestures and keys need. */
const store = {
  choices: {},
  moving: false,
  get desk() { return seen; },
  get scene() { return shown.figure.scene; },
  get heights() { return this.scene.y; },
  get now() { return { picks: { answer: answer?.chosen ?? [] } }; },
  begin() { this.moving = true; },
  end() {
    this.moving = false;
    if (isUnsent) exchange();
  },
  together(_, change) { change(); },
  edit() {}, // the view stays as the lecturer set it
  apply({ places, picks }) { change(places ? { ends: [places.start, places.end] } : { chosen: picks.answer }); },
};
const editor = new Editor(store, board.plot, (text) => write(speaker, text));

function change(next) {
  if (shown.phase !== "open") return;
  [answer, isUnsent, refusal] = [next, true, ""];
  drawOwn();
  if (!store.moving) exchange();
}

function handles() {
  if (shown.kind !== "line" || shown.phase !== "open") return [];
  const [start, end] = ends();
  return [
    { label: "One end of your line", at: start, moves: { start }, holds: { end } },
    { label: "The other end of your line", at: end, moves: { end }, holds: { start } },
    { label: "The middle of your line", at: start.map((value, k) => (value + end[k]) / 2), moves: { start, end } },
  ];
}

function drawOwn() {
  const { figure, kind, phase } = shown ?? {};
  const isOpen = phase === "open";
  board.showOptions(shown ?? {}, answer?.chosen?.[0], isOpen && ((k) => change({ chosen: [k] })));
  editor.picture = null;
  if (figure) {
    const { pens, plot } = board;
    const at = (pen, places) => ({ ...pen, x: places.map(([x]) => x), y: places.map(([, y]) => y) });
    const own = [];
    if (kind === "pick") own.push(at(pens.rings, store.now.picks.answer.map((point) => editor.placeOf({ point }))));
    if (kind === "line" && ends()) {
      const [p, q] = ends();
      const far = 2 * plot.area.width / (Math.hypot(plot.toX(q[0]) - plot.toX(p[0]), plot.toY(q[1]) - plot.toY(p[1])) || 1);
      own.push(at(pens.line, [-far, far].map((share) => p.map((value, k) => value + share * (q[k] - value)))));
      own.push(at(pens.handles, handles().map((handle) => handle.at)));
    }
    board.paint(own);
    if (isOpen && kind !== "choice") editor.picture = { ...figure, tools: [], handles: handles(), picking: kind === "pick" && { name: "answer" } };
  }
  write(status, trouble || [refusal, progress()].filter(Boolean).join(" "));
  status.dataset.state = trouble || refusal ? "trouble" : isUnsent ? "sending" : answer ? "sent" : "empty";
}

function progress() {
  if (!shown) return "You are in the room. The question will appear here.";
  if (shown.phase === "revealed") return verdict || "You gave no answer to this question.";
  if (shown.phase === "closed") return `The question is closed${answer ? ", and your answer is counted" : " without an answer from you"}. The solution comes next.`;
  if (isUnsent) return "Sending your answer…";
  return answer ? "Your answer is in. You can change it until the question closes." : "You have not answered yet. Answers are anonymous.";
}

function draw() {
  document.body.dataset.theme = darkness.matches ? "dark" : "light";
  document.body.dataset.phase = shown?.phase ?? "";
  write(heading, shown?.text ?? (isNumbered ? `Room ${code}` : "Join a room"));
  write(setting, shown?.setting ?? "");
  write(instruction, shown?.phase === "open" ? `${shown.instruction}${shown.hasChart ? " The projector shows a chart too." : ""}` : "");
  write(summary, shown?.summary ?? "");
  board.show(shown?.figure, darkness.matches ? JSON.parse(dark) : {}, Math.max(240, innerHeight - 40));
  drawOwn();
}

/** The server holds the answer. What is changed here meanwhile is sent next, and never overwritten. */
const exchange = inTurn(async () => {
  if (!isNumbered) return false;
  const [before, sends] = [answer, isUnsent && !store.moving];
  const reply = await (sends ? call(code, "answer", { seen, body: { poll: shown.id, answer } }) : call(code, "phone", { seen }));
  if (sends && reply.status && answer === before) [isUnsent, refusal] = [false, reply.error ?? ""];
  trouble = { 0: `${reply.error} ${isUnsent ? "Your answer is not in yet. " : ""}Trying again…`, 404: `${reply.error} To start again, get the new address from your lecturer.` }[reply.status] ?? "";
  if (reply.status) joining.hidden = reply.status !== 404;
  if (reply.status === 404) Object.assign(reply, { shown: null, version: "" });
  if ("shown" in reply) {
    refusal = reply.shown?.id !== shown?.id ? "" : isUnsent ? "Your last change came too late." : refusal;
    [shown, seen, isUnsent] = [reply.shown, reply.version, false];
  }
  if ("version" in reply && !isUnsent) [answer, verdict] = [reply.answer ?? null, reply.verdict];
  ("shown" in reply ? draw : drawOwn)();
  return true;
});

listenToPointer(editor, () => {});
listenToEditingKeys(editor);
window.addEventListener("resize", () => shown && draw());
darkness.addEventListener("change", draw);
document.addEventListener("visibilitychange", exchange);
draw();
write(status, isNumbered ? "Joining the room…" : "");
joining.hidden = isNumbered;
exchange();
