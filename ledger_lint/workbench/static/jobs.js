/** Looking references up, fetching sources and making a copy to share. Each says first what it sends or writes. */

import { button, caution, div, el, field, fill, message, setChoices } from "./dom.js";
import { refresh } from "./following.js";
import { ask, askForBytes, textOf } from "./server.js";

/** @import { Done } from "./types.js" */

/** @type {Map<string, string>} */
export const whyNotFetched = new Map();
let missing = 0;
let isStopped = false;

const level = setChoices(el("select"), [
  ["masked", "A few words of each quote: may be shared"],
  ["locator", "No words of any quote: may be shared"],
  ["full", "Whole quotes: keep it private"],
]);
const paper = el("select");

/**
 * A button with the place for its progress and its result.
 * @param {string} text @param {(report: (done: number, total: number) => void) => Promise<Done>} run
 */
function job(text, run) {
  const result = el("div", { className: "result", role: "status" });
  const start = button(text, "", async () => {
    if (start.ariaBusy) return;
    const bar = el("progress", { ariaLabel: text });
    const stop = button("Stop", "", () => (isStopped = stop.disabled = true), { hidden: true });
    const count = el("span");
    fill(result, div("buttons", bar, count, stop));
    start.ariaBusy = "true";
    try {
      const { said, warnings, file } = await run((value, max) => {
        Object.assign(bar, { max, value });
        count.textContent = `${value} of ${max}`;
        stop.hidden = false;
      });
      await refresh();
      const copy =
        file &&
        el(
          "a",
          { href: URL.createObjectURL(await askForBytes("download", { name: file })), download: file },
          "Download a copy",
        );
      fill(result, el("p", {}, ...message(said), " ", copy), ...warnings.map(caution));
    } catch (error) {
      fill(result, div("refusal", ...message(textOf(error))));
    }
    start.ariaBusy = null;
    result.scrollIntoView({ block: "nearest" });
  });
  return { start, result };
}

/** @param {(done: number, total: number) => void} report */
async function fetchAll(report) {
  const total = missing;
  let fetched = 0;
  isStopped = false;
  for (let done = 0; !isStopped; done++) {
    report(Math.min(done, total), total);
    const { work } = await ask("fetch", { isFirst: !done });
    if (!work) break;
    fetched += Number(work.isFetched);
    whyNotFetched.set(work.key, work.reasons.join("; "));
  }
  const { warnings } = await ask("prepare");
  const advice = fetched < total ? " Get the others yourself, and drop them on this page." : "";
  return { said: `Fetched ${fetched} of ${total}.${advice}`, warnings };
}

const verify = job("Look the references up", () => ask("verify"));
const fetching = job("Fetch open copies", fetchAll);
const summary = job("Make the summary", () => ask("summary", { level: level.value }));
const embed = job("Put the evidence in a copy", () => ask("embed", { level: level.value, paper: paper.value }));
const paperField = field("The paper to copy", paper);
const noPaper = el(
  "p",
  { className: "quiet" },
  "For a copy of the paper with its evidence, put its PDF beside the manuscript, under the same name.",
);

/** @param {string} heading @param {string} sends @param {HTMLElement[]} parts */
const part = (heading, sends, ...parts) => div("job", el("h2", {}, heading), el("p", {}, sends), ...parts);

export const jobsPanel = el(
  "section",
  { className: "panel", ariaLabel: "Jobs" },
  div(
    "reading",
    part(
      "Are the references real, right and not retracted?",
      "Sends each work’s identifiers, and for some the title and first author, to public catalogues: Crossref, DataCite, doi.org, OpenAlex, PubMed, Europe PMC, arXiv, Semantic Scholar, Open Library and ClinicalTrials.gov. No sentence or quote is sent.",
      verify.start,
      verify.result,
    ),
    part(
      "Get the sources",
      "Sends the DOI, PMID or arXiv id of each work without a file to PMC, Europe PMC, arXiv and OpenAlex, and downloads legal open copies from the addresses that they name.",
      fetching.start,
      fetching.result,
    ),
    part(
      "Show your evidence to others",
      "Writes a file into the paper’s folder, in place of any that was made here before. Nothing is sent anywhere.",
      field("How much to show", level),
      paperField,
      div("buttons", summary.start, embed.start),
      noPaper,
      summary.result,
      embed.result,
    ),
  ),
);

/** @param {number} withoutFile @param {string[]} papers */
export function offerJobs(withoutFile, papers) {
  missing = withoutFile;
  fetching.start.disabled = !missing;
  setChoices(
    paper,
    papers.map((name) => [name, name]),
  );
  paperField.hidden = papers.length < 2;
  embed.start.hidden = !papers.length;
  noPaper.hidden = papers.length > 0;
}
