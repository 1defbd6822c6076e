/** The side of the page that shows a source, with its tools. */

import { act, refusalSlot } from "./acting.js";
import { button, caution, div, el, fill } from "./dom.js";
import { waysToGet } from "./filing.js";
import { refresh } from "./following.js";
import { tell } from "./notices.js";
import { watchPointer } from "./pointing.js";
import { ask } from "./server.js";
import { fetchPage, Sheets } from "./sheets.js";

/** @import { Evidence, Place, Source, Spot, Work } from "./types.js" */
/** @typedef {{search: (query: string) => void, choose: (first: Spot, last: Spot) => void}} Reader */

const ZOOMS = [0.6, 0.8, 1, 1.15, 1.5, 2, 3];

/** @type {Sheets | null} */
let sheets = null;
/** @type {Reader | null} */
let reader = null;
/** @type {Spot[]} */
let passage = [];
// On a small screen, the page's margins give way to its text.
let zoom = ZOOMS.indexOf(innerWidth < 1600 ? 1.15 : 1);

const query = el("input", { type: "search", placeholder: "Words to find", ariaLabel: "Search this source" });
const search = el(
  "form",
  { role: "search", onsubmit: submitSearch },
  query,
  button("Search", "/", () =>
    query.value && document.activeElement?.closest("form") ? submitSearch() : query.select(),
  ),
);
const position = el("span", { className: "position" });
const tools = div(
  "tools",
  search,
  button("‹", "PageUp", () => turn(-1), { ariaLabel: "Previous page" }),
  position,
  button("›", "PageDown", () => turn(1), { ariaLabel: "Next page" }),
  button("−", "o", () => magnify(-1), { ariaLabel: "Zoom out" }),
  button("+", "i", () => magnify(1), { ariaLabel: "Zoom in" }),
);
const remarks = div("remarks");
const scroller = el("div", {
  className: "scroller",
  tabIndex: 0,
  ariaLabel: "Pages",
  role: "group",
  onscroll: tellPage,
});
export const viewer = el("section", { className: "viewer", ariaLabel: "The source" }, tools, remarks, scroller);

/** @param {Event} [event] */
function submitSearch(event) {
  event?.preventDefault();
  reader?.search(query.value);
  scroller.focus();
}

function tellPage() {
  if (!sheets) return;
  const { page, source } = sheets;
  const name = source.pages[page];
  const count = `${page + 1} of ${source.pages.length}`;
  position.textContent =
    name && name !== String(page + 1) ? `Page ${name} (${count})` : `${name ? "Page" : "Part"} ${count}`;
}

/** @param {number} step */
function turn(step) {
  sheets?.sheets[sheets.page + step]?.scrollIntoView({ block: "start", inline: "nearest" });
}

function fit() {
  scroller.style.setProperty("--zoom", String(ZOOMS[zoom]));
  scroller.scrollLeft = (scroller.scrollWidth - scroller.clientWidth) / 2;
}

/** @param {number} step */
function magnify(step) {
  if (!sheets || !ZOOMS[zoom + step]) return;
  const eye = 0.3 * scroller.clientHeight;
  const share = (scroller.scrollTop + eye) / scroller.scrollHeight;
  zoom += step;
  fit();
  scroller.scrollTop = share * scroller.scrollHeight - eye;
  sheets.redraw();
}

/** Asks whether a file that was matched only weakly is the cited text. @param {string} key @param {Source} source */
function doubtAbout(key, { name, doubt, version }) {
  const slot = refusalSlot();
  const answer = (/** @type {boolean} */ isCited) =>
    act(remarks, slot, async () => {
      tell(await ask("settle_match", { key, version, isCited }));
      await refresh();
    });
  return div(
    "doubt",
    caution(`\`${name}\` ${doubt}. Is it the whole text, in the version that you cite?`),
    div(
      "buttons",
      button("Yes, it is", "", () => answer(true)),
      button("No", "", () => answer(false)),
    ),
    slot,
  );
}

/** @param {Node} instead */
export function showNoSource(instead) {
  sheets?.observer.disconnect();
  sheets = reader = null;
  tools.hidden = true;
  fill(remarks);
  fill(scroller, instead);
}

/** @param {Work} work @param {Reader | null} chooser Null where no passage is to be chosen. */
export function showSource(work, chooser) {
  const { key, source } = work;
  if (!source) return showNoSource(waysToGet(work));
  if (sheets?.key !== key || sheets.source.version !== source.version) {
    sheets?.observer.disconnect();
    sheets = new Sheets(scroller, key, source);
    watchPointer(
      sheets,
      () => passage[0],
      (first, last) => reader?.choose(first, last),
    );
    fill(scroller, sheets.element).scrollTop = 0;
    query.value = "";
    fit();
  }
  reader = source.hasText ? chooser : null;
  scroller.classList.toggle("pointable", Boolean(reader));
  search.hidden = !reader;
  tools.hidden = false;
  fill(remarks, ...source.cautions.map(caution), source.doubt && doubtAbout(key, source));
  tellPage();
}

/** Fetches the page that this would open at. @param {Evidence} evidence */
export async function fetchAhead({ work, offers }) {
  if (work.source) await fetchPage(scroller, work.key, work.source, offers[0]?.place?.page ?? 0);
}

/** @param {Place | null} place @param {boolean} [stay] Whether to leave the pages where they are. */
export async function markPlace(place, stay = false) {
  passage = place?.spots ?? [];
  if (stay) sheets?.mark(passage);
  else await sheets?.go(place ?? { page: sheets.page, spots: passage });
}
