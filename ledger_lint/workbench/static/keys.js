/** A key presses the button that shows it, so that all can be done by mouse and by keyboard alike. */

import { byId } from "./dom.js";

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
  const found = [...document.querySelectorAll("button")].find(
    (one) => one.ariaKeyShortcuts === key && one.offsetParent && !one.closest("[aria-busy=true]"),
  );
  if (!found) return;
  event.preventDefault();
  // A key that is held down may turn pages, but must not judge one citation after another.
  if (!event.repeat || key.length > 1) found.click();
}

export function listenToKeys() {
  addEventListener("keydown", press);
}
