/** The counts above the paper, and the filters by state, work and writer. */

import { button, div, el, fill, setChoices } from "./dom.js";

/** @import { Overview, TaskRow } from "./types.js" */

const UNSEEN = "unseen";

export class Filters {
  /** @type {Map<string, HTMLButtonElement>} */
  #counts = new Map();
  #states = el("div", { className: "counts", role: "group", ariaLabel: "Show only citations that are" });
  #work = el("select", { ariaLabel: "Show only this work" });
  #writer = el("select", { ariaLabel: "Show only what was recorded by" });
  element = div("filters", this.#states, this.#work, this.#writer);

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.#work.onchange = this.#writer.onchange = onChange;
  }

  /** @param {Overview} overview */
  update({ states, citations, works, tasks }) {
    for (const [state, { text, tone, meaning }] of Object.entries(states)) {
      const count = citations.filter((one) => one.state === state).length;
      const toggle = this.#counts.get(state) ?? this.#addToggle(state, tone, meaning);
      fill(toggle, el("b", {}, count.toLocaleString("en")), ` ${text.toLowerCase()}`).classList.toggle("none", !count);
    }
    const byName = Object.entries(works).sort((one, other) => one[1].localeCompare(other[1]));
    setChoices(this.#work, [["", "All works"], ...byName]);
    const writers = [...new Set(tasks.flatMap((task) => task.by))].sort().map((name) => [`by ${name}`, `By ${name}`]);
    setChoices(this.#writer, [["", "By anyone"], [UNSEEN, "By an agent, unseen by a person"], ...writers]);
  }

  /** @param {string} state @param {string} tone @param {string} title */
  #addToggle(state, tone, title) {
    const toggle = button(
      "",
      "",
      () => {
        toggle.ariaPressed = String(toggle.ariaPressed !== "true");
        this.onChange();
      },
      { className: `signed ${tone}`, title, ariaPressed: "false" },
    );
    this.#counts.set(state, this.#states.appendChild(toggle));
    return toggle;
  }

  get #wantedStates() {
    return [...this.#counts].filter(([, toggle]) => toggle.ariaPressed === "true").map(([state]) => state);
  }

  get isOn() {
    return Boolean(this.#wantedStates.length || this.#work.value || this.#writer.value);
  }

  /** @param {TaskRow[]} tasks */
  apply(tasks) {
    const [states, work, writer] = [this.#wantedStates, this.#work.value, this.#writer.value];
    return tasks.filter(
      (task) =>
        (!states.length || states.includes(task.state)) &&
        (!work || task.key === work) &&
        (!writer || (writer === UNSEEN ? task.isUnseen : task.by.some((name) => `by ${name}` === writer))),
    );
  }
}
