/** Runs what the reader asked for, once, and shows a refusal where they asked. */

import { byId, div, fill, message } from "./dom.js";
import { refresh } from "./following.js";
import { Refusal, textOf } from "./server.js";

export const nameField = /** @type {HTMLInputElement} */ (byId("name"));

/** Where a refusal is shown. It takes no room until then. */
export const refusalSlot = () => Object.assign(div("refusal"), { role: "alert" });

/**
 * @param {HTMLElement} within Takes no keys or clicks meanwhile.
 * @param {HTMLElement} slot
 * @param {() => Promise<unknown>} action
 * @returns {Promise<Refusal | null>}
 */
export async function act(within, slot, action) {
  if (within.closest("[aria-busy=true]")) return null;
  within.ariaBusy = within.dataset.writing = "true";
  fill(slot);
  try {
    await action();
    return null;
  } catch (error) {
    const refusal = error instanceof Refusal ? error : new Refusal({ error: textOf(error) });
    fill(slot, ...message(refusal.message));
    if (refusal.kind === "stale") await refresh();
    if (refusal.fields.includes("by")) nameField.focus();
    slot.scrollIntoView({ block: "nearest" });
    return refusal;
  } finally {
    within.ariaBusy = null;
    delete within.dataset.writing;
  }
}
