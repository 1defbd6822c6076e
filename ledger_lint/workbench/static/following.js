/** Keeps the page in step with the files, and notices when the server has gone. */

import { byId, fill, message } from "./dom.js";
import { ask } from "./server.js";

const PULSE_MS = 700;
const STOPPED =
  "The workbench has stopped. All that you saved is safe. To go on, run `ledger-lint open` again: it opens a new page.";

let version = "";
let last = Promise.resolve();
let waiting = 0;
/** @type {{show: (overview: import("./types.js").Overview) => Promise<void>, fail: (error: unknown) => void}} */
let page;

/** Reads the project again and shows it, after any earlier call. @param {() => void} [first] */
export function refresh(first) {
  waiting += 1;
  last = last
    .then(async () => {
      const overview = await ask("overview");
      version = overview.version;
      first?.();
      await page.show(overview);
    })
    .catch(page.fail)
    .finally(() => (waiting -= 1));
  return last;
}

async function pulse() {
  try {
    const asked = version;
    const now = await ask("pulse");
    byId("stopped").hidden = true;
    if (byId("progress").textContent !== now.progress) byId("progress").textContent = now.progress;
    const isAtRest = !waiting && asked === version && !document.querySelector("[data-writing]");
    if (now.version !== version && isAtRest) {
      version = now.version;
      void refresh();
    }
  } catch {
    if (byId("stopped").hidden) fill(byId("stopped"), ...message(STOPPED)).hidden = false;
  }
  setTimeout(pulse, PULSE_MS);
}

/** @param {typeof page} shown */
export function follow(shown) {
  page = shown;
  setTimeout(pulse, PULSE_MS);
  return refresh();
}
