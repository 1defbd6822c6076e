/** The sentence that is to be judged, and the work that it cites. */

import { caution, div, el, message, tag } from "./dom.js";

/** @import { Cited, Evidence } from "./types.js" */

/** A work's name, with what the registries say of it. @param {Cited} work */
export function workLine({ name, verdicts, reason }) {
  return div(
    "work",
    el("p", {}, el("bdi", {}, name), ...verdicts.flatMap((one) => [" ", tag(one)])),
    reason && el("p", { className: "quiet" }, ...message(`${reason}.`)),
  );
}

/** @param {Evidence} evidence */
export function sentenceAndWork({ sentence, remarks, cautions, work }) {
  const terms = remarks.flatMap(([name, text]) => [el("dt", {}, name), el("dd", { dir: "auto" }, text)]);
  return [
    el("p", { className: "sentence", dir: "auto" }, sentence),
    terms.length > 0 && el("dl", {}, ...terms),
    ...cautions.map(caution),
    workLine(work),
  ];
}
