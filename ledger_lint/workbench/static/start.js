/** The offer to start a ledger, where there is none. */

import { act, refusalSlot } from "./acting.js";
import { el, field, setChoices, ticked } from "./dom.js";
import { refresh } from "./following.js";
import { tell } from "./notices.js";
import { ask } from "./server.js";

/** @param {{manuscripts: string[], inGit: boolean}} offer */
export function startForm({ manuscripts, inGit }) {
  const manuscript = setChoices(
    el("select"),
    manuscripts.map((name) => [name, name]),
  );
  const [trackQuotes, slot] = [el("input"), refusalSlot()];
  const form = el(
    "form",
    { className: "start" },
    el("h2", {}, manuscripts.length > 1 ? "Start a ledger" : `Start a ledger for ${manuscripts[0]}`),
    el(
      "p",
      {},
      "A ledger is a file beside the paper. For each citation, it keeps the passage of the source that backs the sentence, and who judged so.",
    ),
    el(
      "p",
      {},
      "Starting one adds a few small files to this folder. The paper itself is never changed, and nothing leaves this computer.",
    ),
    manuscripts.length > 1 && field("Which is the manuscript?", manuscript),
    inGit && ticked("Only the authors will ever see this git repository, so let it hold the quotes too", trackQuotes),
    slot,
    el("button", { className: "primary" }, "Start the ledger"),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    void act(form, slot, async () => {
      tell(await ask("start", { manuscript: manuscript.value, trackQuotes: trackQuotes.checked }));
      await refresh();
    });
  };
  return form;
}
