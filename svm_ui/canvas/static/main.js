// The canvas. It is made once for the tab, and moves from page to page.
//
// Every change is a question, which the socket answers with a picture. A Streamlit page that shows
// the scene gets a report of it too. Without a socket, that page's reply brings the picture.

import { isEmbedded, own } from "./archive.js";
import { Alerts } from "./alerts.js";
import { Chart } from "./chart.js";
import { Curtain } from "./curtain.js";
import { download, make, write } from "./dom.js";
import { Editor } from "./editor.js";
import { listenToEditingKeys, listenToShortcuts } from "./keyboard.js";
import { hasPlotly, loadPlotly } from "./library.js";
import * as maths from "./maths.js";
import { Pager } from "./pager.js";
import { Panel } from "./panel.js";
import { Plot } from "./plot.js";
import { listenToPointer } from "./pointer.js";
import { Saved } from "./saved.js";
import { Socket } from "./socket.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";
import { colourSymbols, listenToSymbols } from "./symbols.js";
import { listenToTerms, writeHtml } from "./text.js";
import { isDark, restyled } from "./theme.js";
import { Toolbar } from "./toolbar.js";
import { arriveAt } from "./visitor.js";

const STALE_MS = 200; // how long a picture may trail its points before it is taken down
const REPORT_MS = 120;
const CONNECTING_MS = 400; // how long the first picture waits for the socket
const PAUSE_MS = 600; // with no change, before a picture's idle work is asked for
const reopens = own.get("projecting")?.at === location.href && own.get("projecting").view; // the room, after a reload
const UNSCALED = { marks: 1, type: 1 };

let host = null; // what Streamlit last sent, and the way to answer it
let obeyed = { session: null, id: 0 };
let reported = { key: null, count: 0, asked: null };
let shown = null; // the reply on screen, and the request that it answers
let fitted = null; // the sizes that it is drawn at
let pace = "settled"; // of the next question, unless a gesture is under way
let followUps = 0;
let isLeaving = false; // for another page
const timers = { stale: null, report: null, pause: null };

const root = make("div", { className: "svm-canvas", "data-testid": "svm-canvas", "data-frame": 0 });
root.classList.toggle("reopening", Boolean(reopens));
const light = listenToSymbols(root, (symbol) => [plot, chart].forEach((each) => each.showLit(symbol)));
export const store = new Store(changed, leave);
const plot = new Plot();
const chart = new Chart(store, light);
const editor = new Editor(store, plot, announce);
const toolbar = new Toolbar(editor, askTheRoom);
const panel = new Panel(store);
const pager = new Pager(store);
const saved = new Saved(store);
const curtain = new Curtain(root, store, askTheRoom);
const alerts = new Alerts();
const footnote = make("p", { className: "footnote" });
const stage = new Stage(root, { plot, chart, panel, pager, toolbar, caption: make("div", { className: "caption" }, toolbar.legend, footnote) });
const fullPage = make("a", { className: "full-page", target: "_blank", href: location.href.replace(/\b(only=plot|embed=true)&?/g, "") }, "Open in SVM Lab");
const summary = make("p", { className: "unseen", id: "svm-summary" });
const speaker = make("p", { className: "unseen", "aria-live": "polite" });
root.append(alerts.element, toolbar.tabs, toolbar.element, curtain.element, stage.element, fullPage, panel.below, saved.element, summary, speaker);
plot.element.setAttribute("aria-label", "The points. Press N to select one, the arrows to move, and Enter to add.");
plot.element.setAttribute("aria-describedby", summary.id);

const fillsTheScreen = () => Boolean(store.choices.present || host.onlyPlot);
const isCurrent = (asked) => asked?.revision === store.revision;
const isHere = (asked) => asked?.question.view === store.step.view && asked.desk === store.deskName;

function compose() {
  const { scene, ...knobs } = store.now;
  knobs.values = { ...knobs.values, ...store.page.values };
  const { notation, hide } = store.choices;
  const question = { view: store.step.view, scene, knobs, notation, hide, size: fitted?.size, pace: store.moving ? "moving" : pace, number: store.unread?.text };
  return { revision: store.revision, desk: store.deskName, question };
}

const socket = new Socket({
  compose,
  answered,
  noted: showProgress,
  lost: (isLost) => alerts.showLost(isLost),
  toggled: () => {
    if (!host) return;
    if (!isCurrent(shown?.asked) || pace !== "settled") ask();
    if (reported.key) reportSoon();
  },
});

function ask() {
  if (socket.open) socket.ask();
  else reportSoon();
}

function askAgain(next) {
  pace = next;
  followUps++;
  ask();
}

function announce(text, visibly = false) {
  write(speaker, text);
  if (visibly) write(plot.badge, text);
}

async function askTheRoom(view) {
  const { theme } = root.dataset;
  const [{ open }] = await Promise.all([import("./projector.js"), loadPlotly()]);
  await open({ curtain, screen: () => compose().question, hasPrediction: store.step.predicts, theme, colours: theme === "dark" ? host.colours.dark : {} }, view);
  root.classList.remove("reopening");
}

/** A report would make Streamlit run this page again, in place of the other. */
function leave(page) {
  isLeaving = true;
  host.trigger("go", page);
}

function changed(moving) {
  isLeaving = false;
  pace = "settled";
  root.dataset.state = "solving";
  root.classList.toggle("held", store.isHeld);
  if (!isHere(shown?.asked)) editor.picture = null; // so that no gesture is aimed by another scene's picture
  ask();
  if (!socket.open || plot.element.classList.contains("bare")) showBarePoints();
  else timers.stale ??= setTimeout(showBarePoints, STALE_MS);
  if (moving) return;
  toolbar.refresh();
  pager.refresh();
  if (host.watch) reportSoon();
}

function reportSoon() {
  clearTimeout(timers.report);
  const isAwaited = !socket.open || host.orders.length;
  timers.report = setTimeout(report, !shown && socket.isConnecting ? CONNECTING_MS : isAwaited ? 0 : REPORT_MS);
}

function report() {
  const key = [host.session, store.revision, obeyed.id, socket.open || followUps].join();
  if (store.moving || isLeaving || key === reported.key || !root.isConnected) return;
  const asked = compose();
  reported = { key, count: reported.count + 1, asked };
  host.send("report", JSON.stringify({
    question: { ...asked.question, id: reported.count }, session: obeyed.session, obeyed: obeyed.id,
    solved: store.solved, has_socket: socket.open, home: new URL(".", location.href),
  }));
}

function answered(reply, asked) {
  if (!isHere(asked)) return;
  if ("number" in reply) store.hasRead(asked.question.number, reply.number);
  if (asked.question.pace === "idle") reply.picture && showIdleWork(reply, asked);
  else if (!reply.picture) isCurrent(asked) && showBarePoints(reply.error);
  else if (reply.picture.words.formulas.length && !maths.isReady) maths.load().then(() => answered(reply, asked));
  else show(reply, asked);
}

/** A step counts as visited once its picture has come. It is read from its top. */
function arrive() {
  if (store.step.next) arriveAt(store.step.view);
  if (shown && root.getBoundingClientRect().top < 0) root.scrollIntoView();
}

function show(reply, asked) {
  clearTimeout(timers.stale);
  timers.stale = isCurrent(asked) ? null : setTimeout(showBarePoints, STALE_MS);
  if (shown?.asked.question.view !== asked.question.view) arrive();
  shown = { ...reply, asked };
  if (isCurrent(asked) && reply.patch?.change !== "pose") store.isHeld = false;
  root.classList.toggle("held", store.isHeld);
  editor.picture = reply.picture;
  draw(true);
  const isFirst = root.dataset.frame++ === 0;
  if (isFirst && reopens) askTheRoom(reopens);
  root.dataset.view = asked.question.view;
  if (isFirst) afterPaint(() => loadPlotly().then(redraw));
  if (!isCurrent(asked)) return;
  if (store.moving || reply.progress !== null || !plot.isOnlyPainted || !hasPlotly()) return goOn();
  // The painted picture reaches the screen first. Plotly takes longer to draw the same one.
  const painted = shown;
  afterPaint(() => {
    if (shown !== painted || !isCurrent(asked)) return;
    plot.draw(styled(reply.picture.plot, fitted.scale), fitted.plot, false);
    goOn();
  });
}

const afterPaint = (then) => requestAnimationFrame(() => setTimeout(then));

/** Plotly has come. A picture that is still on its way will be drawn by it anyway. */
function redraw() {
  if (store.moving || !isCurrent(shown.asked)) return;
  draw();
  if (root.dataset.state === "painted") root.dataset.state = "settled";
}

/** The server says what it is doing about a picture that is taking long. */
function showProgress({ doing, share }, asked) {
  if (!isCurrent(asked)) return;
  if (!shown) plot.element.classList.add("awaited");
  showBarePoints(doing, share);
}

/** Do what the current picture has left to do. Its labels were placed for a plot of one size. */
function goOn() {
  const { picture, progress, patch, idleWork, asked } = shown;
  const isUnfinished = progress !== null || (picture.hasLabels && JSON.stringify(asked.question.size) !== JSON.stringify(fitted.size));
  root.dataset.state = store.moving ? "moving" : isUnfinished ? "solving" : hasPlotly() ? "settled" : "painted";
  pace = "settled";
  clearTimeout(timers.pause);
  if (patch && !store.isFollowing) store.apply(patch);
  if (!isCurrent(asked) || store.moving) return;
  if (isUnfinished) askAgain("follow-up");
  else if (idleWork) timers.pause = setTimeout(pause, PAUSE_MS, asked);
}

function pause(asked) {
  if (!isCurrent(asked) || !root.isConnected) return;
  if (store.moving) timers.pause = setTimeout(pause, PAUSE_MS, asked);
  else askAgain("idle");
}

/** Idle work changes only the facts, so the plot and its hover label are left alone. */
function showIdleWork({ picture: { facts, summary: told }, idleWork }, asked) {
  if (!isCurrent(asked) || idleWork) return;
  pace = "settled";
  shown.idleWork = false;
  Object.assign(shown.picture, { facts, summary: told });
  panel.showFacts(facts);
  write(summary, told);
}

const styled = (figure, sizes) => restyled(figure, root.dataset.theme === "dark" ? host.colours.dark : {}, sizes);

function draw(quickly = false) {
  if (!shown || !root.isConnected) return;
  const { picture, progress, asked } = shown;
  const presenting = fillsTheScreen();
  const moving = Boolean(fitted) && (store.moving || !isCurrent(asked));
  if (!moving) {
    root.classList.toggle("presenting", presenting);
    root.dataset.theme = isDark(root) ? "dark" : "light";
    root.dataset.kind = store.page.kind;
    root.classList.toggle("only-plot", host.onlyPlot);
    stage.letGo();
  }
  const hadFocus = root.contains(document.activeElement);
  toolbar.show(styled(picture.plot.data, UNSCALED), picture.tint);
  panel.show(picture, isCurrent(asked));
  writeHtml(stage.formulas, picture.words.formulas.join(""));
  write(footnote, picture.footnote);
  if (!store.moving) {
    toolbar.refresh();
    saved.refresh();
    curtain.refresh();
    fitted = stage.fit(picture, asked.question.view, root.matches(".presenting"));
  }
  plot.draw(styled(picture.plot, fitted.scale), fitted.plot, quickly, picture.axes);
  chart.show(picture.chart && styled(picture.chart, fitted.chartScale), fitted.chart, progress);
  plot.element.classList.remove("bare", "awaited");
  plot.badge.style.removeProperty("--share");
  root.classList.remove("stale");
  write(plot.badge, picture.badge);
  write(summary, picture.summary);
  if (hadFocus && document.activeElement === document.body) plot.element.focus({ preventScroll: true }); // its button has gone
}

/** The points as they are now, with no boundary and no numbers, until their own picture comes. */
function showBarePoints(reason = "Solving…", share = 0) {
  clearTimeout(timers.stale);
  timers.stale = null;
  write(plot.badge, reason);
  plot.badge.style.setProperty("--share", `${100 * share}%`);
  if (!shown) return;
  const [{ x, labels }, y] = [store.scene, store.heights];
  const classes = styled(shown.picture.plot.data.filter(({ meta }) => meta), fitted.scale);
  plot.paint(classes.map((trace, k) => {
    const mine = (_, n) => Math.min(labels[n], classes.length - 1) === k;
    return { ...trace, x: x.filter(mine), y: y.filter(mine) };
  }));
  plot.element.classList.add("bare");
  root.classList.add("stale");
}

async function save({ figure, format, scale }) {
  await loadPlotly();
  const href = await window.Plotly.toImage(figure, { format, scale, width: figure.layout.width, height: figure.layout.height });
  download(`svm-figure.${format}`, href);
}

/** A link leaves the address bar once it is followed, so that a reload keeps later edits. */
function obey({ patch, from_link: fromLink, download: figure }) {
  if (figure) save(figure);
  if (patch && !fromLink) store.apply(patch);
  if (!fromLink || !location.search) return;
  if (!isEmbedded) history.replaceState(history.state, "", location.pathname);
  store.follow(patch);
  if (isEmbedded) store.desk.past = []; // there was nothing before it
}

export function mount({ parentElement, data, setStateValue, setTriggerValue }) {
  if (root.parentElement !== parentElement) {
    parentElement.append(root);
    reported.key = null;
  }
  host = { ...JSON.parse(data), send: setStateValue, trigger: setTriggerValue };
  colourSymbols(host.colours);
  if (host.page.kind === "lesson") maths.load();
  if (obeyed.session !== host.session) obeyed = { session: host.session, id: 0 };
  const isNewPage = store.open(host.page);
  for (const order of host.orders.filter(({ id }) => id > obeyed.id)) {
    obeyed.id = order.id;
    obey(order);
  }
  alerts.showLinkError(fillsTheScreen() ? host.linkError : "");
  if (isNewPage) showBarePoints("");
  else if (reported.asked && host.reply?.id === reported.count) {
    const { asked } = reported;
    reported.asked = null;
    answered(host.reply, asked);
  } else refit();
  if (host.watch || host.orders.length || !socket.open) reportSoon();
}

/** Draw again if the theme or the room has changed. */
function refit() {
  if (!shown || !root.isConnected || store.moving || !isCurrent(shown.asked)) return;
  const presenting = fillsTheScreen();
  const isSame = presenting === root.matches(".presenting") && root.dataset.theme === (isDark(root) ? "dark" : "light");
  if (isSame && stage.fit(shown.picture, shown.asked.question.view, presenting) === fitted) return;
  draw();
  goOn();
}

listenToPointer(editor, light);
listenToEditingKeys(editor);
listenToShortcuts(editor, pager, root);
listenToTerms(root);
new ResizeObserver(() => requestAnimationFrame(refit)).observe(root);
window.addEventListener("resize", refit);
root.addEventListener("transitionend", ({ target }) => target === root && refit());
root.addEventListener("pointerdown", ({ target }) => target.type === "range" && stage.holdStill(target));
root.addEventListener("beforeinput", (event) => store.isHeld && event.preventDefault());
root.addEventListener("pointerup", () => stage.letGo());
