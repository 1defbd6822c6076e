/** The paper's text, with a button for each citation. An update touches only the paragraphs that changed. */

import { button, caution, div, el, fill } from "./dom.js";

/** @import { Overview, Paragraph, TaskRow } from "./types.js" */

export class Manuscript {
  /** @type {Map<string, HTMLElement>} */
  #paragraphs = new Map();
  /** @type {HTMLElement[]} */
  #sentences = [];
  #top = div("top");
  #text = el("article");
  #none = el("p", { className: "quiet", hidden: true });
  element = el(
    "div",
    { className: "scroller manuscript", tabIndex: 0, role: "group", ariaLabel: "Text" },
    this.#top,
    this.#none,
    this.#text,
  );

  /** @param {(id: string) => void} onChoose */
  constructor(onChoose) {
    this.element.onclick = ({ target }) => {
      const id = /** @type {HTMLElement} */ (target).closest("button")?.value;
      if (id) onChoose(id);
    };
  }

  /** @param {Overview} overview */
  update(overview) {
    const { top } = this.element.getBoundingClientRect();
    const inView = [...this.#text.children].filter((one) => !(/** @type {HTMLElement} */ (one).hidden));
    const first = this.element.scrollTop ? inView.findIndex((one) => one.getBoundingClientRect().bottom > top) : -1;
    const anchors = first < 0 ? [] : [...inView.slice(first, first + 5), ...inView.slice(first - 1, first)];
    const heights = anchors.map((one) => one.getBoundingClientRect().top);
    this.#drawStrays(overview);
    this.#drawText(overview);
    const kept = anchors.findIndex((one) => one.isConnected);
    if (kept >= 0) this.element.scrollTop += anchors[kept].getBoundingClientRect().top - heights[kept];
  }

  /** @param {Overview} overview */
  #drawStrays({ tasks, works, notChecked }) {
    const strays = tasks
      .filter((task) => task.stray !== null)
      .map(({ id, key, stray }) =>
        el(
          "li",
          {},
          stray,
          " ",
          button(works[key] || "record", "", () => {}, { className: "cite signed open", value: id }),
        ),
      );
    fill(
      this.#top,
      ...notChecked.map((reason) => caution(`Not checked: ${reason}`)),
      strays.length > 0 && el("p", { className: "eyebrow" }, "Records with no citation in the paper"),
      strays.length > 0 && el("ul", {}, ...strays),
    );
  }

  /** @param {Overview} overview */
  #drawText({ paragraphs, citations, works, states }) {
    const old = this.#paragraphs;
    this.#paragraphs = new Map();
    this.#sentences = [];
    for (const paragraph of paragraphs) {
      let name =
        paragraph.is_heading + JSON.stringify(paragraph.sentences, (_, one) => (typeof one === "number" ? 0 : one));
      while (this.#paragraphs.has(name)) name += "+";
      const element = old.get(name) ?? paragraphOf(paragraph);
      old.delete(name);
      this.#paragraphs.set(name, element);
      element.querySelectorAll("span").forEach((span, at) => (this.#sentences[paragraph.first + at] = span));
      const numbers = paragraph.sentences.flat().filter((piece) => typeof piece === "number");
      element.querySelectorAll("button").forEach((cite, at) => {
        const { key, state, task } = citations[numbers[at]];
        const ariaLabel = `${works[key]}: ${states[state].text}`;
        if (cite.ariaLabel !== ariaLabel) cite.textContent = works[key];
        Object.assign(cite, { value: task ?? "", className: `cite signed ${states[state].tone}`, ariaLabel });
      });
    }
    for (const gone of old.values()) gone.remove();
    let next = this.#text.firstChild;
    for (const element of this.#paragraphs.values()) {
      if (element === next) next = next.nextSibling;
      else this.#text.insertBefore(element, next);
    }
  }

  /** Leaves out the paragraphs that have none of these tasks. @param {TaskRow[] | null} tasks Null for all. */
  narrow(tasks) {
    const ids = new Set(tasks?.map((task) => task.id));
    for (const cite of this.element.querySelectorAll("button"))
      cite.classList.toggle("dim", !!tasks && !ids.has(cite.value));
    for (const one of this.#paragraphs.values()) one.hidden = !!tasks && !one.querySelector("button:not(.dim)");
    this.#none.textContent = "No citation fits these filters. Switch one off to see the paper.";
    this.#none.hidden = tasks?.length !== 0;
  }

  /** @param {TaskRow | undefined} task @param {boolean} reveals Whether to scroll to it. */
  point(task, reveals) {
    for (const one of this.element.querySelectorAll(".current")) one.classList.remove("current");
    for (const one of task ? this.#sentences.slice(Math.max(0, task.place[0]), task.place[1]) : [])
      one?.classList.add("current");
    const cites = [...this.element.querySelectorAll("button")];
    for (const cite of cites.filter((one) => one.ariaCurrent || one.value === task?.id)) {
      cite.ariaCurrent = cite.value === task?.id ? "true" : null;
    }
    const chosen = reveals && cites.find((cite) => cite.ariaCurrent);
    if (!chosen) return;
    // Paragraphs out of sight have only a guessed height until they are drawn.
    for (const one of this.#text.querySelectorAll(".drawn")) one.classList.remove("drawn");
    const own = chosen.closest("p");
    for (const one of [own?.previousElementSibling, own]) one?.classList.add("drawn");
    chosen.scrollIntoView({ block: "center" });
  }
}

/** @param {Paragraph} paragraph */
function paragraphOf({ sentences, is_heading }) {
  const piece = (/** @type {string | number} */ one) =>
    typeof one === "string" ? one : el("button", { tabIndex: -1 });
  return el(
    is_heading ? "h2" : "p",
    { dir: "auto" },
    ...sentences.map((pieces) => el("span", {}, ...pieces.map(piece))),
  );
}
