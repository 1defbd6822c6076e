/** Follows a click or a drag on a source's pages, and tells which words were meant. */

/** @import { Sheets } from "./sheets.js" */
/** @import { Spot } from "./types.js" */

const REACH = 30;

/** The word nearest to the pointer, if one is within reach. @param {Sheets} sheets @param {PointerEvent} event */
function spotAt(sheets, { clientX, clientY }) {
  const page = sheets.sheets.findIndex((sheet) => sheet.getBoundingClientRect().bottom > clientY);
  let best = null;
  let least = REACH;
  for (const [word, { left, right, top, bottom }] of sheets.boxesOn(page).entries()) {
    const distance = Math.max(0, left - clientX, clientX - right) + 3 * Math.max(0, top - clientY, clientY - bottom);
    if (distance < least) [best, least] = [{ page, word }, distance];
  }
  return best;
}

/** @param {Sheets} sheets @param {Spot} one @param {Spot} other */
function between(sheets, one, other) {
  const [first, last] = [one, other].sort((a, b) => a.page - b.page || a.word - b.word);
  const spots = [];
  for (let page = first.page; page <= last.page; page++) {
    const end = page === last.page ? last.word : sheets.wordsOn(page).length - 1;
    for (let word = page === first.page ? first.word : 0; word <= end; word++) spots.push({ page, word });
  }
  return spots;
}

/**
 * @param {Sheets} sheets
 * @param {() => Spot | undefined} anchor Where the present passage starts, for a click with Shift.
 * @param {(first: Spot, last: Spot) => void} choose
 */
export function watchPointer(sheets, anchor, choose) {
  const { element } = sheets;
  /** @type {[Spot, Spot] | null} */
  let ends = null;
  element.onpointerdown = (event) => {
    const spot = event.button === 0 && element.closest(".pointable") && spotAt(sheets, event);
    if (!spot) return;
    ends = [(event.shiftKey && anchor()) || spot, spot];
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    const spot = ends && spotAt(sheets, event);
    if (!ends || !spot) return;
    ends[1] = spot;
    sheets.mark(between(sheets, ...ends));
  };
  element.onpointerup = () => {
    if (ends) choose(...ends);
    ends = null;
  };
  element.onpointercancel = () => (ends = null);
}
