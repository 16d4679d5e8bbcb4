// The lecturer's side of a room. It covers the page, so the scene's own solution is out of sight.

import { own, shared } from "./archive.js";
import { Form } from "./asking.js";
import { Board } from "./board.js";
import { call, inTurn } from "./calls.js";
import { make, write } from "./dom.js";
import { CONFIG } from "./plot.js";
import { restyled } from "./theme.js";

const DOUBLE_CLICK_MS = 800; // so that one hurried press cannot both close and reveal
const NEXT = { open: ["closed", "Close and show the answers"], closed: ["revealed", "Reveal the solution"] };

await new Promise((onload) => document.head.append(make("link", { rel: "stylesheet", href: new URL("room.css", import.meta.url), onload })));

let canvas = null; // its theme, its curtain, and a way to ask what is on it
let state = {}; // the room, as the server last told it
let isComposing = false;
let [notice, trouble] = ["", ""];
let changedAt = 0;
let orders = 0; // so that a reply from before the last order is dropped

const code = () => shared.get("room") ?? state.code;
const button = (text, onclick, className = "") => make("button", { type: "button", className, onclick }, text);
const isHasty = () => performance.now() - changedAt < DOUBLE_CLICK_MS;

const board = new Board();
const form = new Form(ask);
const [heading, setting, summary, advice] = [make("h1"), make("p", { className: "muted" }), make("p", { className: "summary" }), make("p", { className: "muted" })];
const [qr, address] = [make("img", { alt: "A QR code of the room's address" }), make("p", { className: "address" })];
const count = make("p", { className: "count", role: "status" });
const [alert, warning] = [make("p", { className: "status", role: "alert", "data-state": "trouble" }), make("p", { className: "status warning", "data-state": "trouble" })];
const buttons = {
  back: button("Back to the scene", () => dialog.close()),
  end: button("End the room", end),
  resume: button("Show the last question", () => compose(false)),
  compose: button("New question", () => isHasty() || compose(true)),
  next: button("", () => move(), "primary"),
};
const side = make("div", { className: "side" }, qr, address, warning, count, summary);
const chart = make("div", { className: "chart", role: "img" });
const pictures = make("div", { className: "pictures" }, board.element, chart);
const choices = make("div", { className: "choices" }, advice, board.options);
const main = make("div", { className: "main" }, make("div", { className: "work" }, pictures, choices), side);
const dialog = make("dialog", { className: "svm-room projector", "aria-label": "Ask the room", tabIndex: -1 },
  make("header", {}, heading, setting), form.element, alert, main, make("footer", {}, ...Object.values(buttons)));
document.body.append(dialog);

function compose(wanted) {
  [isComposing, notice] = [wanted, ""];
  draw();
}

function draw() {
  if (!dialog.open) return;
  const { shown } = state;
  const asks = isComposing || !shown;
  own.put("projecting", { at: location.href, view: asks ? "form" : "question" });
  Object.assign(dialog.dataset, { phase: asks ? "asking" : shown.phase, kind: shown?.kind });
  write(heading, asks ? "Ask the room" : shown.text);
  write(setting, !asks ? shown.setting : shown ? `Room ${code()} is open. A new question replaces the last one and its answers, on every phone.` : "Students answer on their phones, anonymously.");
  [form.element.hidden, main.hidden] = [!asks, asks];
  buttons.end.hidden = buttons.resume.hidden = !(asks && shown);
  [buttons.compose.hidden, buttons.next.hidden] = [asks, asks || !NEXT[shown.phase]];
  drawNews();
  if (asks) return;
  write(buttons.next, shown.needsRight ? "Reveal with no right answer" : NEXT[shown.phase]?.[1] ?? "");
  buttons.next.classList.toggle("primary", !shown.needsRight);
  write(advice, shown.needsRight ? "Click the right answer to reveal it." : "");
  write(summary, shown.summary ?? "");
  write(address, state.address.replace(/^http:\/\//, ""));
  const pieces = shown.phase === "open" && state.warning ? state.warning.split("`") : [];
  warning.replaceChildren(...pieces.map((text, k) => (k % 2 ? make("code", {}, text) : text)));
  qr.src = state.qr;
  board.showOptions(shown, undefined, shown.needsRight && move);
  drawPictures(shown);
}

/** The options get the type that lets them all be seen, and the pictures get the room that is left. */
function drawPictures({ figure, options }) {
  const drawn = state.chart && JSON.parse(state.chart);
  [pictures.hidden, board.element.hidden, chart.hidden, choices.hidden] = [!figure && !drawn, !figure, !drawn, !options];
  choices.classList.toggle("paired", !pictures.hidden && options?.length > 1);
  for (let percent = 100; percent >= 50; percent -= 5) {
    choices.style.fontSize = `${percent}%`;
    if (choices.offsetHeight <= main.clientHeight * (pictures.hidden ? 1 : 0.5)) break;
  }
  // The legend's height is known only once it has been drawn.
  for (let pass = 0; pass < 2; pass++) board.show(figure, canvas.colours, Math.max(160, pictures.clientHeight - board.legend.offsetHeight - board.note.offsetHeight - 4));
  window.Plotly.purge(chart);
  if (!drawn) return;
  const { data, layout, description } = restyled(drawn, canvas.colours, { marks: 1.2, type: Math.max(1.2, innerWidth / 1100) });
  chart.setAttribute("aria-label", description);
  window.Plotly.react(chart, data, { ...layout, width: chart.clientWidth, height: Math.min(pictures.clientHeight, chart.clientWidth) }, { ...CONFIG, staticPlot: true });
}

function drawNews() {
  write(count, `${state.count} answer${state.count === 1 ? "" : "s"}`);
  write(alert, trouble || notice);
}

/** Take in a reply. Returns whether the server did what was asked. */
function heard(reply) {
  const isGone = [403, 404].includes(reply.status);
  trouble = reply.status ? "" : `${reply.error} Trying again…`;
  if (isGone) {
    notice = `Room ${code()} is gone: it has ended, or the server has restarted. Start again by opening a question. Students will need its new address.`;
    forget();
  } else if (reply.status === 200) {
    if ("shown" in reply) changedAt = performance.now();
    if (reply.shown?.phase === "revealed") canvas.curtain.cover(null);
    Object.assign(state, reply);
  }
  (isGone || "shown" in reply ? draw : drawNews)();
  return reply.status === 200;
}

function forget() {
  shared.remove("room");
  canvas.curtain.cover(null);
  state = {};
}

async function order(action, body, room = code()) {
  orders++;
  const reply = await call(room, action, { body });
  orders++;
  notice = reply.status ? reply.error ?? "" : `${reply.error} Nothing was changed, so try again.`;
  return reply;
}

async function ask(draft) {
  const body = { ...draft, screen: canvas.screen() };
  let reply = code() && await order("ask", body);
  if (!reply || [403, 404].includes(reply.status)) {
    forget();
    reply = await order("open", {}, 0);
    if (reply.code) {
      shared.put("room", (state.code = reply.code));
      reply = await order("ask", body);
    }
  }
  isComposing = reply.status !== 200;
  if (heard(reply)) dialog.focus();
  const keepsASecret = draft.kind !== "prediction" && !(draft.kind === "choice" && draft.as_shown);
  if (!isComposing) canvas.curtain.cover(keepsASecret ? body.screen.scene : null);
  watch();
  return !isComposing;
}

async function move(right) {
  const { id, phase } = state.shown;
  if (isHasty() || !NEXT[phase]) return;
  heard(await order("move", { poll: id, phase: NEXT[phase][0], right }));
  if (!dialog.contains(document.activeElement) || document.activeElement.hidden) dialog.focus();
}

async function end() {
  if ((await order("end", {})).status) forget();
  draw();
}

const watch = inTurn(async () => {
  if (!dialog.open || !code()) return false;
  const before = orders;
  const reply = await call(code(), "projector", { seen: state.version });
  if (orders === before) heard(reply);
  return true;
});

/** `view` is what this tab showed before a reload. Otherwise an unfinished question comes first. */
export async function open(given, view) {
  canvas = given;
  form.offer(given.hasPrediction);
  dialog.dataset.theme = given.theme;
  notice = "";
  if (code()) heard(await call(code(), "projector"));
  isComposing = view ? view === "form" : state.shown?.phase === "revealed";
  if (!dialog.open) dialog.showModal();
  dialog.focus();
  draw();
  watch();
}

dialog.addEventListener("close", () => own.put("projecting", false));
dialog.addEventListener("keydown", (event) => {
  if (event.key === "PageDown" && dialog.dataset.phase !== "asking" && !state.shown.needsRight) move();
});
window.addEventListener("resize", draw);
window.addEventListener("popstate", () => dialog.close());
