/** A list of which one row is chosen, by a click or by stepping. */

import { button, div, el, fill } from "./dom.js";

export class Rows {
  /** @type {string[]} */
  #ids = [];
  /** @type {string | undefined} */
  current;
  element = el("ul", { className: "scroller rows", tabIndex: 0 });

  /** @param {string} noun @param {(id: string | undefined) => Promise<void>} onChoose */
  constructor(noun, onChoose) {
    this.onChoose = onChoose;
    this.element.ariaLabel = `Each ${noun}`;
    this.moves = div(
      "buttons small",
      button("Previous", "b", () => this.#choose(this.#beside(-1)), { ariaLabel: `Previous ${noun}` }),
      button("Next", "k", () => this.#choose(this.#beside(1)), { ariaLabel: `Next ${noun}` }),
    );
  }

  /** If the chosen row has gone, the next one is chosen. @param {{id: string, parts: import("./dom.js").Child[]}[]} rows */
  update(rows) {
    const onwards = this.#ids.slice(Math.max(0, this.#ids.indexOf(this.current ?? "")));
    this.#ids = rows.map((row) => row.id);
    const items = rows.map(({ id, parts }) =>
      el("button", { value: id, tabIndex: -1, onclick: () => this.#choose(id) }, ...parts),
    );
    fill(this.element, ...items.map((item) => el("li", {}, item)));
    return this.#choose(onwards.find((id) => this.#ids.includes(id)) ?? this.#ids[0]);
  }

  /** At the next update, goes on from this row if it is still the chosen one. @param {string} id */
  passOver(id) {
    if (this.current === id) this.current = this.#ids[this.#ids.indexOf(id) + 1] ?? id;
  }

  /** @param {number} by */
  #beside(by) {
    return this.#ids.at((this.#ids.indexOf(this.current ?? "") + by) % this.#ids.length);
  }

  /** @param {string | undefined} id */
  #choose(id) {
    const isAnother = id !== this.current;
    this.current = id;
    for (const item of this.element.querySelectorAll("button")) {
      item.ariaCurrent = item.value === id ? "true" : null;
      if (item.ariaCurrent && isAnother) item.scrollIntoView({ block: "nearest" });
    }
    return this.onChoose(id);
  }
}
