/** A key presses the button that shows it, so that all can be done by mouse and by keyboard alike. */

import { byId } from "./dom.js";

// Whoever presses a key that does nothing may go on as if it had worked, and type a note. Its letters must not act.
// So a slip switches the keys off until a pause, and a run of slips does so until Esc or a click.
const PAUSE_MS = 1200;
const MOST_SLIPS = 2;
let slips = 0;
let pause = 0;

/** @param {number} count */
function setSlips(count) {
  slips = count;
  byId("ignored").hidden = !slips;
  clearTimeout(pause);
  if (slips && slips <= MOST_SLIPS) pause = setTimeout(setSlips, PAUSE_MS, 0);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const isTyping = target.matches("textarea, select, input:not([type=checkbox])");
  const isModified = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (isModified || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (isTyping) {
    if (event.key === "Escape") target.blur();
    return;
  }
  if (!(/** @type {HTMLInputElement} */ (byId("keys")).checked)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (slips && (key === "Escape" || key === "Enter" || key.length === 1)) {
    event.preventDefault();
    return setSlips(key === "Escape" ? 0 : slips + 1);
  }
  const found = [...document.querySelectorAll("button")].find(
    (one) => one.ariaKeyShortcuts === key && one.offsetParent && !one.closest("[aria-busy=true]"),
  );
  if (!found) return setSlips(slips + Number(/^\S$/.test(key)));
  event.preventDefault();
  // A key that is held down may turn pages, but must not judge one citation after another.
  if (!event.repeat || key.length > 1) found.click();
}

export function listenToKeys() {
  addEventListener("keydown", press);
  addEventListener("pointerdown", () => setSlips(0));
}
