// The syllabus: every lesson's steps and exercises, ticked off from what this browser has kept.

import { make } from "./dom.js";
import { rootIn } from "./reading.js";
import { fromHtml } from "./text.js";
import * as visitor from "./visitor.js";

export function mount({ parentElement, data, setTriggerValue }) {
  const { lessons, glossary, colours } = JSON.parse(data);
  const [root, isNew] = rootIn(parentElement, "syllabus", colours);

  function link({ view, address }, className, ...children) {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const [page, slug] = view.split("/");
      visitor.standOn(page, slug);
      setTriggerValue("go", page);
    };
    return make("a", { href: address, className, onclick }, ...children);
  }

  function draw() {
    const [seen, solved] = ["seen", "solved"].map(visitor.ticked);
    const title = ({ titles }) => visitor.inNotation(titles);
    const parts = [["steps", "visited", ({ view }) => seen.includes(view)], ["exercises", "solved", ({ slug }) => solved.includes(slug)]];
    const count = (among) => parts.map(([part, word, isDone]) => {
      const all = among.flatMap((lesson) => lesson[part]);
      return { done: all.filter(isDone).length, of: all.length, words: `${part} ${word}` };
    });
    const progress = (among) => {
      const counts = count(among);
      const total = (key) => counts.reduce((sum, each) => sum + each[key], 0);
      const text = counts.map(({ done, of, words }) => `${done} of ${of} ${words}`).join(", ");
      return make("div", { className: "progress" }, make("progress", { max: total("of"), value: total("done"), "aria-label": text }), text);
    };
    const list = (lesson, [part, word, isDone]) => make("ol", { className: part === "steps" ? "stops" : "stops tasks", "aria-label": part },
      ...lesson[part].map((step) => make("li", {},
        isDone(step) ? link(step, "done", title(step), make("span", { className: "unseen" }, ` (${word})`)) : link(step, "", title(step)))));

    const path = lessons.flatMap(({ title: name, steps, exercises }) => [...steps, ...exercises].map((step) => ({ ...step, name })));
    const last = path.find(({ view }) => view === visitor.lastView());
    const onward = link(last ?? path[0], "primary", last ? `Continue: ${last.name}, ${title(last)}` : "Start lesson 1");
    onward.dataset.testid = "continue";
    root.replaceChildren(
      make("div", { className: "onward" }, onward, progress(lessons)),
      ...lessons.map((lesson) => make("section", {},
        make("header", {}, make("h2", {}, lesson.title), progress([lesson])),
        fromHtml("div", visitor.inNotation(lesson.aims), { className: "prose" }),
        make("div", {}, ...parts.map((part) => list(lesson, part))))),
      make("details", {}, make("summary", {}, "Glossary"), fromHtml("div", visitor.inNotation(glossary), { className: "prose" })));
  }

  if (!isNew) return;
  draw();
  const left = new AbortController();
  window.addEventListener("storage", () => (root.isConnected ? draw() : left.abort()), { signal: left.signal });
}
