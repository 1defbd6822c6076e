/** A source's pages, one below the other. Each is fetched when it comes near the eye. */

import { button, div, el, empty, fill } from "./dom.js";
import { askForBytes, recall, textOf } from "./server.js";

/** @import { Place, Source, Spot } from "./types.js" */
/** @typedef {[text: string, box: number[]]} Word In a PDF, the box is in percent of the picture. */

const WIDTH_STEP = 100;
const WIDEST = 4000;

export class Sheets {
  /** @type {Map<number, Promise<void>>} */
  #loading = new Map();
  /** @type {Map<number, Word[]>} */
  #words = new Map();
  /** @type {Set<number>} */
  #near = new Set();
  /** @type {Spot[]} */
  #marked = [];

  /** @param {HTMLElement} scroller @param {string} key @param {Source} source */
  constructor(scroller, key, source) {
    this.scroller = scroller;
    this.key = key;
    this.source = source;
    this.sheets = source.pages.map((name, page) => {
      const ariaLabel = name ? `Page ${name}` : `Part ${page + 1}`;
      return el("div", { className: "sheet waiting", role: "group", ariaLabel });
    });
    this.element = div(source.isPdf ? "sheets pdf" : "sheets text", ...this.sheets);
    this.observer = new IntersectionObserver((entries) => this.#come(entries), { root: scroller, rootMargin: "60%" });
  }

  /** Marks a passage and brings it into view. @param {Place} place */
  async go({ page, spots }) {
    this.mark(spots);
    await this.#load(page);
    if (spots !== this.#marked) return;
    const words = [...this.sheets[page].querySelectorAll(".marked")];
    const boxes = words.map((word) => word.getBoundingClientRect());
    const { top, height } = this.scroller.getBoundingClientRect();
    const [upper, lower] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
    if (!words.length) {
      this.scroller.scrollTop += this.sheets[page].getBoundingClientRect().top - top - 8;
    } else if (lower - upper > 0.9 * height) {
      // It runs from the foot of one column to the head of the next, so its start will have to do.
      this.scroller.scrollTop += boxes[0].top - top - 0.6 * height;
    } else if (upper < top + 0.05 * height || lower > top + 0.8 * height) {
      this.scroller.scrollTop += upper - top - 0.4 * (height - (lower - upper));
    }
    words[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
    for (const sheet of this.sheets) this.observer.observe(sheet);
  }

  /** @param {Spot[]} spots */
  mark(spots) {
    this.#marked = spots;
    for (const old of this.element.querySelectorAll(".marked")) {
      if (this.source.isPdf) old.remove();
      else old.className = "";
    }
    for (const { page, word } of spots) {
      const layer = this.sheets[page].querySelector(".words");
      const found = this.wordsOn(page)[word];
      if (!layer || !found) continue;
      (this.source.isPdf ? layer.appendChild(spanOf(found)) : layer.children[word]).className = "marked";
    }
  }

  /** @param {number} page */
  wordsOn(page) {
    return this.#words.get(page) ?? [];
  }

  /** Where each of a page's words is on the screen. @param {number} page */
  boxesOn(page) {
    const layer = this.sheets[page]?.querySelector(".words");
    if (!layer) return [];
    if (!this.source.isPdf) return [...layer.children].map((span) => span.getClientRects()[0]);
    const { x, y, width, height } = layer.getBoundingClientRect();
    const [across, down] = [width / 100, height / 100];
    return this.wordsOn(page).map(
      ([, [left, top, wide, high]]) => new DOMRect(x + left * across, y + top * down, wide * across, high * down),
    );
  }

  /** The page at the height of the eye. */
  get page() {
    const { top, height } = this.scroller.getBoundingClientRect();
    const at = this.sheets.findIndex((sheet) => sheet.getBoundingClientRect().bottom > top + 0.32 * height);
    return at < 0 ? this.sheets.length - 1 : at;
  }

  /** Draws the pages anew, for another size. */
  redraw() {
    this.#loading.clear();
    for (const page of this.#near) void this.#load(page);
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #come(entries) {
    for (const { target, isIntersecting } of entries) {
      const page = this.sheets.indexOf(/** @type {HTMLDivElement} */ (target));
      this.#near[isIntersecting ? "add" : "delete"](page);
      if (isIntersecting) void this.#load(page);
    }
  }

  /** @param {number} page */
  #load(page) {
    if (!this.#loading.has(page)) this.#loading.set(page, this.#draw(page));
    return this.#loading.get(page);
  }

  /** @param {number} page */
  async #draw(page) {
    const sheet = this.sheets[page];
    try {
      const [picture, { words }] = await fetchPage(this.scroller, this.key, this.source, page);
      this.#words.set(page, words);
      const before = sheet.getBoundingClientRect();
      const layer = div("words");
      if (picture)
        picture.alt = this.wordsOn(page)
          .map(([text]) => text)
          .join(" ");
      else for (const word of words) layer.append(spanOf(word));
      fill(sheet, picture, layer).classList.remove("waiting");
      if (before.bottom < this.scroller.getBoundingClientRect().top + 0.3 * this.scroller.clientHeight) {
        this.scroller.scrollTop += sheet.getBoundingClientRect().height - before.height;
      }
      this.mark(this.#marked);
    } catch (error) {
      fill(
        sheet,
        empty(
          textOf(error),
          button("Try again", "", () => this.#draw(page)),
        ),
      );
    }
  }
}

/**
 * A page's picture, sharp enough for the present zoom, and its words.
 * @param {HTMLElement} scroller @param {string} key @param {Source} source @param {number} page
 */
export function fetchPage(scroller, key, { isPdf, version }, page) {
  const zoom = Number(getComputedStyle(scroller).getPropertyValue("--zoom"));
  const wanted = Math.max(1.5, devicePixelRatio) * zoom * scroller.clientWidth;
  const width = Math.min(WIDEST, WIDTH_STEP * Math.max(1, Math.round(wanted / WIDTH_STEP)));
  return Promise.all([
    isPdf && recall(version, "picture", { key, page, width }, askForPicture),
    recall(version, "words", { key, page }),
  ]);
}

/** @param {string} name @param {object} fields */
async function askForPicture(name, fields) {
  const picture = el("img", { src: URL.createObjectURL(await askForBytes(name, fields)), draggable: false });
  await new Promise((resolve) => (picture.onload = picture.onerror = resolve));
  URL.revokeObjectURL(picture.src);
  return picture;
}

/** @param {Word} word */
function spanOf([text, box]) {
  const span = el("span", {}, text);
  const [left, top, width, height] = box.map((percent) => `${percent}%`);
  if (box.length) Object.assign(span.style, { left, top, width, height });
  return span;
}
