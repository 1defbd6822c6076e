/** The passage that is marked in the source, as text, and the ways to another one. */

import { act, refusalSlot } from "./acting.js";
import { button, caution, div, el, fill, tag } from "./dom.js";
import { ask } from "./server.js";
import { markPlace, showSource } from "./viewer.js";

/** @import { Entry, Evidence, Offer, Spot } from "./types.js" */

export class Passages {
  #at = 0;
  #query = "";
  #slot = refusalSlot();
  #card = el("div", { ariaLive: "polite" });
  #steps = div("buttons small");
  element = div("passages", this.#card, this.#steps, this.#slot);

  /** @param {Evidence} evidence @param {boolean} canRecord @param {() => void} onChange */
  constructor(evidence, canRecord, onChange) {
    this.evidence = evidence;
    this.offers = evidence.offers;
    this.canRecord = canRecord;
    this.onChange = onChange;
  }

  /** @returns {Offer | undefined} */
  get current() {
    return this.offers[this.#at];
  }

  /** Whether it is the quote of one of the live records at hand. */
  get isRecorded() {
    return this.evidence.records.some((one) => one.id === this.current?.record && !one.withdrawn);
  }

  /** Takes over the source's side of the page. */
  async show() {
    showSource(this.evidence.work, this);
    await this.#go(this.#at);
  }

  /** @param {string} query */
  search(query) {
    return act(this.element, this.#slot, async () => {
      const found = query.trim() ? (await ask("search", { key: this.evidence.work.key, query })).offers : null;
      if (found && !found.length) throw new Error("No passage has these words. Try others, or read the pages.");
      [this.#query, this.offers] = [query.trim(), found ?? this.evidence.offers];
      await this.#go(0);
    });
  }

  /** @param {Spot} first @param {Spot} last */
  choose(first, last) {
    return this.#takeOwn("choose", { first, last });
  }

  /** @param {string} call @param {object} fields */
  async #takeOwn(call, fields) {
    await act(this.element, this.#slot, async () => {
      const offer = await ask(call, { key: this.evidence.work.key, ...fields });
      this.offers = [...this.offers.filter((one) => !one.isOwn), { ...offer, isOwn: true }];
      this.#at = this.offers.length - 1;
      this.#draw();
    });
    if (this.element.offsetParent) await markPlace(this.current?.place ?? null, true);
  }

  /** @param {number} at */
  async #go(at) {
    this.#at = at;
    this.#draw();
    const { work } = this.evidence;
    const offer = this.current;
    if (offer && !offer.place && work.source) {
      offer.place = await ask("find", { key: work.key, text: offer.text, page: offer.page }).catch(() => null);
      if (offer !== this.current || !this.element.offsetParent) return;
      this.#draw();
    }
    await markPlace(offer?.place ?? null);
  }

  #draw() {
    const { records, work } = this.evidence;
    const offer = this.current;
    const unquoted = records.filter((one) => !this.evidence.offers.some(({ record }) => record === one.id));
    const advice =
      work.source?.hasText && this.canRecord && "Nothing is suggested. Search the source, or click a sentence in it.";
    fill(
      this.#card,
      ...unquoted.map((one) =>
        div("record plain", el("p", { className: "eyebrow" }, `${one.id} · no quote here`), about(one)),
      ),
      offer ? this.#cardOf(offer) : advice && el("p", { className: "quiet" }, advice),
    );
    const count = this.offers.length;
    const step = (/** @type {number} */ by) => () => this.#go((this.#at + by + count) % count);
    const grow = (/** @type {number} */ by) => () =>
      this.#takeOwn("grow", { text: offer?.text, page: offer?.page, step: by });
    const mayGrow = this.canRecord && work.source?.hasText && offer?.place?.spots.length;
    const focused = [...this.#steps.children].indexOf(/** @type {Element} */ (document.activeElement));
    fill(
      this.#steps,
      count > 1 && button("Previous", "ArrowLeft", step(-1), { className: "step", ariaLabel: "Previous passage" }),
      count > 1 && button("Next passage", "ArrowRight", step(1), { className: "step" }),
      Boolean(mayGrow) && button("Add the sentence before", "-", grow(-1)),
      Boolean(mayGrow) && button("after", "+", grow(1), { ariaLabel: "Add the sentence after" }),
      Boolean(mayGrow) && el("span", { className: "step quiet" }, "Or click a sentence on the page."),
      this.#query && button("End the search", "", () => this.search("")),
    );
    this.#steps.querySelectorAll("button")[focused]?.focus();
    fill(this.#slot);
    this.onChange();
  }

  /** @param {Offer} offer */
  #cardOf(offer) {
    const entry = this.evidence.records.find((one) => one.id === offer.record);
    const kind = offer.isOwn
      ? "Your passage"
      : entry
        ? `Recorded as ${entry.id}`
        : this.#query
          ? "Found"
          : "Suggestion";
    const heading = [
      offer.isOwn || this.offers.length < 2 ? kind : `${kind} · ${this.#at + 1} of ${this.offers.length}`,
      offer.page ? `page ${offer.page}` : offer.section,
      offer.isHighlighted && "highlighted in the file",
      !entry && offer.record && `quoted in ${offer.record}`,
    ];
    const isLost = offer.place && !offer.place.spots.length && this.evidence.work.source?.hasText;
    return div(
      "record plain",
      el("p", { className: "eyebrow" }, heading.filter(Boolean).join(" · ")),
      el("blockquote", { dir: "auto" }, offer.text),
      isLost && caution("These words were not found in the file, so nothing is marked."),
      ...offer.cautions.map(caution),
      entry && about(entry),
    );
  }
}

/** @param {Entry} entry */
function about({ relation, why, by, withdrawn }) {
  const state = withdrawn ? tag({ text: "Withdrawn", tone: "unknown" }) : tag(relation);
  return el("p", {}, state, " ", withdrawn ?? why, " ", el("bdi", { className: "quiet" }, `Recorded by ${by}.`));
}
