/** The view of the cited works, with the jobs that concern them all. */

import { button, div, el, empty, tag } from "./dom.js";
import { pickPdfs } from "./filing.js";
import { jobsPanel, offerJobs, whyNotFetched } from "./jobs.js";
import { Rows } from "./rows.js";
import { ask, textOf } from "./server.js";
import { markPlace, showNoSource, showSource } from "./viewer.js";

/** @import { View, WorkRow } from "./types.js" */

const tally = el("span", { className: "quiet" });
const rows = new Rows("work", showWork);
const add = button("Add PDFs…", "a", () => pickPdfs(), { className: "primary" });
const list = el(
  "section",
  { className: "list", ariaLabel: "Cited works" },
  div("bar", div("filters", add, tally), rows.moves),
  rows.element,
);

/** @param {string | undefined} key */
async function showWork(key) {
  try {
    if (key === undefined) throw new Error("The paper cites no work yet.");
    const work = await ask("work", { key });
    if (key !== rows.current || !list.isConnected) return;
    showSource(work, null);
    await markPlace(null);
  } catch (error) {
    showNoSource(empty(textOf(error)));
  }
}

/** @param {WorkRow} work */
function partsOf({ key, name, file, doubt, verdicts, reason }) {
  const [text, tone] = !file ? ["No file", "open"] : doubt ? ["File in doubt", "fair"] : ["File added", "good"];
  const remarks = [reason, file ? doubt && `${file} ${doubt}` : whyNotFetched.get(key)].filter(Boolean).join("; ");
  return [
    el("bdi", {}, name),
    el("span", { className: "tags" }, tag({ text, tone }), ...verdicts.map(tag)),
    remarks && el("small", {}, remarks),
  ];
}

/** @type {View} */
export const sourcesView = {
  list,
  panel: jobsPanel,
  async update() {
    /** @type {{works: WorkRow[], papers: string[]}} */
    const { works, papers } = await ask("works");
    const missing = works.filter((work) => !work.file).length;
    tally.textContent = `You have ${works.length - missing} of ${works.length}. You can drop PDFs here.`;
    offerJobs(missing, papers);
    await rows.update(works.map((work) => ({ id: work.key, parts: partsOf(work) })));
  },
};
