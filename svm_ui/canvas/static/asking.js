// The lecturer's form for a question to the room. What is typed outlives a reload.

import { own } from "./archive.js";
import { make } from "./dom.js";

const KINDS = {
  line: ["Draw the best line", "Students drag a line. It is judged against the linear machine, with this scene's hard or soft margin."],
  pick: ["Pick the support vectors", "Students tap the points. They are judged against this scene's own machine."],
  choice: ["Choose an answer", "You say which answer is right when you reveal it, so that it is not on the projector now."],
  prediction: ["This step's prediction", "Students get the question that this step of the lesson asks, with its pictures as they are now."],
};

export class Form {
  #draft = { kind: "line", text: "", options: "", as_shown: false, ...own.get("asking") };
  #about = make("p", { className: "muted" });
  #submit = make("button", { className: "primary" }, "Open the question");

  /** `ask(draft)` returns whether the question was opened. */
  constructor(ask) {
    const field = (name, tag, label, properties) => {
      const [key, title] = [properties.type === "checkbox" ? "checked" : "value", make("span", {}, label)];
      const input = make(tag, { [key]: this.#draft[name], oninput: () => this.#note({ [name]: input[key] }), ...properties });
      return make("label", { className: key }, title, input);
    };
    this.kinds = Object.fromEntries(Object.entries(KINDS).map(([kind, [title]]) =>
      [kind, make("button", { type: "button", onclick: () => this.#note({ kind }) }, title)]));
    this.fields = {
      text: field("text", "input", "Your question", { type: "text", maxLength: 300, autocomplete: "off" }),
      options: field("options", "textarea", "The answers, with one on each line", { rows: 4 }),
      asShown: field("as_shown", "input", "Show the pictures as they are now, with any boundary, and not just the points", { type: "checkbox" }),
    };
    const onsubmit = async (event) => {
      event.preventDefault();
      if (this.#submit.disabled) return;
      this.#submit.disabled = true;
      if (await ask(this.#draft)) this.#clear();
      this.#submit.disabled = false;
    };
    this.element = make("form", { onsubmit },
      make("div", { className: "kinds", role: "group", "aria-label": "Kind of question" }, ...Object.values(this.kinds)),
      this.#about, ...Object.values(this.fields), this.#submit);
  }

  /** The words of one question would be wrong for the next. */
  #clear() {
    this.element.reset();
    this.#note({ text: "", options: "", as_shown: false });
  }

  offer(hasPrediction) {
    this.kinds.prediction.hidden = !hasPrediction;
    this.#note(this.#draft.kind === "prediction" && !hasPrediction ? { kind: "line" } : {});
  }

  #note(changes) {
    own.put("asking", Object.assign(this.#draft, changes));
    const { kind } = this.#draft;
    for (const [each, button] of Object.entries(this.kinds)) button.setAttribute("aria-pressed", each === kind);
    this.#about.textContent = KINDS[kind][1];
    this.fields.text.hidden = kind === "prediction";
    this.fields.text.control.placeholder = kind === "choice" ? "" : "Optional: leave it empty for the usual words";
    this.fields.options.hidden = this.fields.asShown.hidden = kind !== "choice";
  }
}
