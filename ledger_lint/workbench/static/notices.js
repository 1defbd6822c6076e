/** The line at the foot of the page, which tells what was done. */

import { byId, caution, el, fill, message } from "./dom.js";

/** @param {import("./types.js").Done} done */
export function tell({ said, warnings }) {
  fill(byId("said"), said && el("p", {}, ...message(said)), ...warnings.map(caution));
}

/** @param {string} text */
export const warn = (text) => tell({ said: "", warnings: [text] });
