/** The steps of this tab that can be taken back, the latest first. */

import { act, nameField } from "./acting.js";
import { button, byId, fill } from "./dom.js";
import { tell, warn } from "./notices.js";
import { ask } from "./server.js";

/** @type {{token: string | null | undefined, after: () => Promise<void>}[]} */
const steps = [];

async function undoLast() {
  const step = steps.at(-1);
  if (!step?.token) {
    warn("Accepting and vouching cannot be undone. If that was a slip, go back and withdraw the record.");
    forget();
    return;
  }
  const refusal = await act(byId("main"), byId("said"), async () => {
    tell(await ask("undo", { undo: step.token, by: nameField.value }));
    await step.after();
    forget();
  });
  if (refusal?.kind === "stale") forget();
}

function forget() {
  steps.pop();
  if (!steps.length) fill(byId("undo"));
}

/** @param {import("./types.js").Done} done @param {() => Promise<void>} after Shows the place again. */
export function remember(done, after) {
  steps.push({ token: done.undo, after });
  fill(byId("undo"), button("Undo", "z", undoLast));
}
