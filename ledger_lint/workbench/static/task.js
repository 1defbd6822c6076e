/** One citation beside its passage, with all that can be done about it. */

import { act, nameField, refusalSlot } from "./acting.js";
import { button, div, el, fill } from "./dom.js";
import { sentenceAndWork } from "./evidence.js";
import { passageForm, reportForm, typedForm, waiverForm } from "./forms.js";
import { Passages } from "./passages.js";
import { ask } from "./server.js";

/** @import { Form } from "./forms.js" */
/** @import { Done, Label, Task, TaskRow } from "./types.js" */

export class TaskPanel {
  #head = div("head");
  #passages = div("");
  #actions = div("buttons");
  #form = div("");
  #slot = refusalSlot();
  #shown = "";
  /** @type {TaskRow[]} */
  #alike = [];
  element = div(
    "task",
    div("reading", this.#head, this.#passages),
    div("doing", this.#slot, this.#actions, this.#form),
  );

  /** @param {Task} task @param {(done: Done, movesOn: boolean) => Promise<void>} onDone */
  constructor(task, onDone) {
    this.task = task;
    this.onDone = onDone;
    this.passages = this.#passagesOf(task);
  }

  get hasForm() {
    return this.#form.hasChildNodes();
  }

  remindToSave() {
    fill(this.#slot, "This is not saved yet. Finish it and press Enter, or press Cancel.");
  }

  /**
   * Shows the task as it is now. What the reader has chosen or typed stays.
   * @param {Task} task @param {Label} state @param {TaskRow[]} alike The tasks of its kind.
   * @param {boolean} isBack Whether the source's side has shown something else meanwhile.
   */
  async show(task, state, alike, isBack) {
    const shown = JSON.stringify([task, alike.length]);
    const isSameSource = task.work.source?.version === this.task.work.source?.version;
    const isChanged = shown !== this.#shown;
    this.#alike = alike;
    if (isChanged) {
      if (isSameSource && (this.hasForm || task.stamp === this.task.stamp)) this.passages.evidence = task;
      else this.passages = this.#passagesOf(task);
      [this.task, this.#shown] = [task, shown];
      const sign = el("span", { className: `state ${state.tone}` }, state.text);
      fill(this.#head, el("h2", { tabIndex: -1 }, sign, " ", task.heading), ...sentenceAndWork(task));
      fill(this.#passages, this.passages.element);
    }
    if (isChanged || isBack) await this.passages.show();
  }

  /** @param {Task} task */
  #passagesOf(task) {
    return new Passages(task, task.actions.includes("record"), () => this.#drawActions());
  }

  #drawActions() {
    const { task, passages } = this;
    const may = (/** @type {string} */ action) => task.actions.includes(action);
    const main = { className: "primary" };
    const isNew = may("record") && passages.current && !passages.isRecorded;
    const isBulk = ["deleted", "returned"].includes(task.kind);
    const ids = task.records.map((one) => one.id).join(", ");
    const [accepting, key] = task.cautions.length ? ["Accept it all the same", "a"] : ["The quote still backs it", "y"];
    const settling =
      (/** @type {string} */ action, /** @type {object[]} */ tasks = [task]) =>
      () =>
        act(this.element, this.#slot, () => this.#send("settle", { action, tasks: tasks.map(named) }, false));
    this.element.classList.toggle("asking", this.hasForm);
    fill(
      this.#actions,
      isNew && button("Record this passage", "r", () => this.#ask(passageForm(task, passages)), main),
      may("accept") && button(accepting, key, settling("accept"), isNew || task.cautions.length ? {} : main),
      may("vouch") && button("Vouch that I read this there", "v", settling("vouch"), isNew ? {} : main),
      may("take_back") && button("Take the report back", "t", settling("take_back")),
      may("bring_back") && button(`Bring back ${ids}`, "g", settling("bring_back"), isBulk ? main : {}),
      may("report") && button("The source does not say so", "u", () => this.#ask(reportForm())),
      may("withdraw") && button(`Withdraw ${ids}`, "w", settling("withdraw"), isBulk ? main : {}),
      isBulk &&
        this.#alike.length > 1 &&
        button(`Do so for all ${this.#alike.length}`, "a", () => settling(task.actions[0], this.#alike)()),
      may("record") && button("Type a quote", "q", () => this.#ask(typedForm(task, passages))),
      may("record") && button("Common ground", "e", () => this.#ask(waiverForm(task))),
      task.kind === "unexported" && el("p", {}, "Export the ledger again, so that git has this record."),
    );
  }

  /** @param {Form} form */
  #ask({ parts, call, fields }) {
    // A form answers for the task as it was opened, until a refusal has told the reader of a change.
    let about = named(this.task);
    let warnedOf = "";
    const save = el("button", { className: "primary" }, "Save", el("kbd", { ariaHidden: "true" }, "Enter"));
    const form = el(
      "form",
      { tabIndex: -1 },
      ...parts,
      div(
        "buttons",
        save,
        button("Cancel", "Escape", () => this.#close()),
      ),
    );
    form.onkeydown = (event) => {
      // A held key must not pass over the warning that its first press brought up.
      if (event.key === "Enter" && event.repeat) return event.preventDefault();
      const isInText = event.target instanceof HTMLTextAreaElement && !event.shiftKey;
      if (event.key !== "Enter" || !(isInText || event.target === form)) return;
      event.preventDefault();
      form.requestSubmit();
    };
    form.onsubmit = async (event) => {
      event.preventDefault();
      let sent = "";
      const refusal = await act(this.element, this.#slot, () => {
        sent = JSON.stringify(fields());
        const asked = { ...fields(), ...about, tasks: [about], despiteFigures: sent === warnedOf };
        return this.#send(call, asked, call === "settle");
      });
      if (refusal?.kind === "stale") about = named(this.task);
      warnedOf = refusal?.kind === "unquoted" ? sent : "";
      if (warnedOf) this.#slot.append(" Add the sentence that has it, or save again if the passage will do.");
    };
    fill(this.#form, form);
    fill(this.#slot);
    this.#drawActions();
    /** @type {HTMLElement} */ (form.querySelector("[autofocus]") ?? form).focus();
  }

  #close() {
    fill(this.#form);
    fill(this.#slot);
    this.#drawActions();
    this.#head.querySelector("h2")?.focus({ preventScroll: true });
  }

  /** @param {string} call @param {object} fields @param {boolean} movesOn Even if the task is not settled by it. */
  async #send(call, fields, movesOn) {
    const done = await ask(call, { ...fields, by: nameField.value });
    this.#close();
    await this.onDone(done, movesOn);
  }
}

/** @param {any} task */
const named = ({ id, stamp }) => ({ id, stamp });
