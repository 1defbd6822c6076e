/** Puts the page together, and switches between its views. */

import { nameField } from "./acting.js";
import { button, byId, el, empty, fill } from "./dom.js";
import { takeDrops } from "./filing.js";
import { follow, refresh } from "./following.js";
import { listenToKeys } from "./keys.js";
import { tell, warn } from "./notices.js";
import { isHeldByForm, paperView, turnToFirst } from "./paper.js";
import { reviewView } from "./review.js";
import { ask, Refusal, textOf } from "./server.js";
import { sourcesView } from "./sources.js";
import { startForm } from "./start.js";
import { viewer } from "./viewer.js";

/** @import { Overview, View } from "./types.js" */

/** @type {Record<string, View>} */
const VIEWS = { Paper: paperView, Review: reviewView, Sources: sourcesView };
const [main, notice] = [byId("main"), byId("message")];
let chosen = sessionStorage.getItem("view") ?? "Paper";
let hasLedger = true;

const tabs = Object.keys(VIEWS).map((name) => button(name, "", () => choose(name)));
const toDo = button("Next to do", "n", () => choose("Paper", turnToFirst), { hidden: true });

/** @param {string} view @param {() => void} [first] */
function choose(view, first) {
  sessionStorage.setItem("view", (chosen = view));
  return refresh(first);
}

/** @param {Overview} overview */
async function show(overview) {
  hasLedger = !overview.start;
  main.hidden = byId("tabs").hidden = !hasLedger;
  notice.hidden = hasLedger;
  if (overview.start) {
    fill(notice, startForm(overview.start)).querySelector("button")?.focus();
    return;
  }
  document.title = `${(byId("title").textContent = overview.title)} · ledger-lint`;
  nameField.defaultValue = localStorage.getItem("name") ?? overview.name;
  byId("signer").hidden = byId("undo").hidden = chosen !== "Paper";
  toDo.hidden = chosen !== "Sources";
  for (const tab of tabs) tab.ariaCurrent = tab.textContent === chosen ? "page" : null;
  const view = VIEWS[chosen];
  if (main.dataset.view !== chosen) {
    main.dataset.view = chosen;
    // An empty panel makes a view take over the source's side again.
    if (view !== sourcesView) fill(view.panel);
    while (viewer.previousSibling) viewer.previousSibling.remove();
    viewer.before(view.list, view.panel);
  }
  await view.update(overview);
}

/** @param {unknown} error */
function fail(error) {
  if (error instanceof Refusal && error.kind === "stopped") return;
  const advice = el("p", { className: "quiet" }, "Nothing is lost. Once that is mended, you can go on here.");
  fill(
    notice,
    empty(
      textOf(error),
      advice,
      button("Try again", "", () => prepare().then(() => refresh())),
    ),
  ).hidden = false;
  main.hidden = true;
}

/** Takes in what co-authors have added, and notes the quotes that the sources confirm. */
async function prepare() {
  try {
    const done = await ask("prepare");
    if (done.said) tell(done);
  } catch (error) {
    if (!main.hidden) warn(textOf(error));
  }
}

main.append(viewer);
fill(byId("tabs"), ...tabs).hidden = true;
fill(
  byId("tools"),
  toDo,
  button("Help", "?", () => /** @type {HTMLDialogElement} */ (byId("help")).showModal()),
  button("Quit", "", () => isHeldByForm() || ask("stop").catch(() => {})),
);
nameField.onchange = () => localStorage.setItem("name", nameField.value.trim());
listenToKeys();
takeDrops();
await follow({ show, fail });
if (hasLedger) await prepare();
