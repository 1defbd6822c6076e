/** The view of the paper: which citation is at hand, and which comes next. */

import { button, div, el, empty, fill } from "./dom.js";
import { Filters } from "./filters.js";
import { refresh } from "./following.js";
import { Manuscript } from "./manuscript.js";
import { tell, warn } from "./notices.js";
import { recall, textOf } from "./server.js";
import { TaskPanel } from "./task.js";
import { remember } from "./undo.js";
import { fetchAhead, showNoSource } from "./viewer.js";

/** @import { Done, Overview, TaskRow, View } from "./types.js" */

const PAUSE_MS = 300;
const PATIENCE_MS = 200;

/** @type {Overview} */
let overview;
/** @type {TaskRow | undefined} */
let current;
/** What to turn to once the paper is read again. @type {(() => TaskRow | undefined) | null} */
let upcoming = null;
/** The panel that is shown, and those with a form that is not saved yet. @type {Map<string, TaskPanel>} */
const panels = new Map();
let latestRequest = 0;
/** The stamps of the tasks that the reader was shown. */
const seen = new Set();

const filters = new Filters(applyFilters);
const manuscript = new Manuscript((id) => select(byId(id)));
const toDo = button("", "n", () => select(toDoAfter(current)[0]), { className: "primary" });
const moves = div(
  "buttons small",
  button("Previous", "b", () => step(-1), { ariaLabel: "Previous citation" }),
  button("Next", "k", () => step(1), { ariaLabel: "Next citation" }),
  toDo,
);
const list = el(
  "section",
  { className: "list", ariaLabel: "The paper" },
  div("bar", filters.element, moves),
  manuscript.element,
);
const panel = el("section", { className: "panel", ariaLabel: "The citation" });

/** @param {string | null | undefined} id */
const byId = (id) => overview.tasks.find((task) => task.id === id);
/** @param {TaskRow | undefined} task */
const isToDo = (task) => task !== undefined && task.kind !== "settled";

/**
 * What is left to do, starting after this task and going round. A changed sentence that is new does not wait for that.
 * @param {TaskRow | undefined} task
 */
function toDoAfter(task) {
  const left = filters
    .apply(overview.tasks)
    .filter(isToDo)
    .sort((one, other) => one.turn - other.turn);
  const turn = task && isToDo(task) ? task.turn : -1;
  const isAhead = (/** @type {TaskRow} */ one) => one.turn > turn || (one.kind === "changed" && !seen.has(one.stamp));
  return [...left.filter(isAhead), ...left.filter((one) => !isAhead(one))];
}

const unsaved = () => [...panels.values()].find((one) => one.hasForm);

/** Whether a form is open. If so, the reader is told to finish it first. */
export function isHeldByForm() {
  const own = current && panels.get(current.id);
  if (!own?.hasForm) return false;
  own.remindToSave();
  if (!panel.isConnected) warn("An answer under Paper is not saved yet.");
  return true;
}

/** Makes the next update show the first thing to do. */
export function turnToFirst() {
  upcoming = () => toDoAfter(undefined)[0] ?? (current && successorOf(current));
}

/** @param {number} by */
function step(by) {
  const wanted = new Set(filters.apply(overview.tasks));
  const tasks = overview.tasks.filter((task) => task === current || wanted.has(task));
  return select(tasks.at((tasks.findIndex((task) => task === current) + by) % tasks.length));
}

function narrow() {
  manuscript.narrow(filters.isOn ? filters.apply(overview.tasks) : null);
  const left = toDoAfter(undefined).length;
  toDo.disabled = !left;
  fill(toDo, left ? `Next to do (${left})` : "Nothing to do", toDo.lastElementChild);
}

function applyFilters() {
  narrow();
  const wanted = filters.apply(overview.tasks);
  if (current && wanted.includes(current)) manuscript.point(current, true);
  else if (wanted.length && !isHeldByForm()) void show(wanted[0], true);
}

/** The same citation after an edit: it has one of its records, or is the nearest of its work. @param {TaskRow} old */
function successorOf(old) {
  const distance = (/** @type {TaskRow} */ task) => Math.abs(task.place[0] - old.place[0]);
  const ofWork = overview.tasks
    .filter((task) => task.key === old.key)
    .sort((one, other) => distance(one) - distance(other));
  return byId(old.id) ?? ofWork.find((task) => task.records.some((id) => old.records.includes(id))) ?? ofWork[0];
}

/** @param {TaskRow | undefined} task */
async function select(task) {
  if (!task || isHeldByForm()) return;
  await show(task, true);
  if (task === current && !panel.contains(document.activeElement))
    panel.querySelector("h2")?.focus({ preventScroll: true });
}

/** @param {TaskRow} task @param {boolean} reveals */
async function show(task, reveals) {
  const request = ++latestRequest;
  current = task;
  sessionStorage.setItem("task", task.id);
  manuscript.point(task, reveals);
  if (reveals) panel.ariaBusy = "true";
  const patience = setTimeout(() => {
    if (request !== latestRequest || !panel.ariaBusy || !panel.isConnected) return;
    fill(panel, empty("Reading the source. The first time takes a moment…"));
    showNoSource(empty("Reading the source…"));
  }, PATIENCE_MS);
  seen.add(task.stamp);
  try {
    const detail = await detailOf(task).finally(() => clearTimeout(patience));
    if (request !== latestRequest || !panel.isConnected) return;
    for (const [id, one] of panels) if (id !== task.id && !one.hasForm) panels.delete(id);
    const own = panels.get(task.id) ?? new TaskPanel(detail, afterAction);
    panels.set(task.id, own);
    const isBack = !panel.contains(own.element);
    if (isBack) fill(panel, own.element);
    panel.ariaBusy = null;
    const alike = overview.tasks.filter((one) => one.kind === task.kind);
    await own.show(detail, overview.states[task.state], alike, isBack);
    readAhead(request).catch(() => {}); // if the reader goes there, the failure is met again and shown
  } catch (error) {
    if (request !== latestRequest) return;
    panel.ariaBusy = null;
    fill(
      panel,
      empty(
        textOf(error),
        button("Try again", "", () => refresh()),
      ),
    );
  }
}

/** @param {TaskRow} task */
const detailOf = async ({ id }) => structuredClone(await recall(overview.version, "task", { id }));

/** While the reader reads. A source that was never opened takes seconds to lay out. @param {number} request */
async function readAhead(request) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const next = request === latestRequest && toDoAfter(current)[0];
  if (!next) return;
  await recall("", "lay_out", { key: next.key });
  await fetchAhead(await detailOf(next));
}

/** @param {Done} done @param {boolean} movesOn */
async function afterAction(done, movesOn) {
  const task = /** @type {TaskRow} */ (current);
  const following = toDoAfter(task).filter((one) => one !== task);
  tell(done);
  remember(done, () => refresh(() => (upcoming = () => successorOf(task))));
  await refresh(() => {
    upcoming = () => {
      const same = byId(task.id);
      if (current !== task) return current && successorOf(current);
      if (!movesOn && isToDo(same)) return same;
      return following.map((one) => byId(one.id)).find(isToDo) ?? same;
    };
  });
}

addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());

/** @type {View} */
export const paperView = {
  list,
  panel,
  async update(fresh) {
    overview = fresh;
    filters.update(overview);
    const turnTo = upcoming && !isHeldByForm() ? upcoming : null;
    upcoming = null;
    const kept = turnTo ? turnTo() : current ? successorOf(current) : byId(sessionStorage.getItem("task"));
    const task = kept ?? toDoAfter(undefined)[0] ?? overview.tasks[0];
    const own = current && panels.get(current.id);
    // The server works on it while the text is being set.
    if (task) detailOf(task).catch(() => {});
    manuscript.update(overview);
    narrow();
    if (!task) {
      current = undefined;
      fill(
        panel,
        empty("No citation was found in this paper. Cite a work and save the manuscript, and it appears here."),
      );
      showNoSource(empty("The cited work will be shown here."));
    } else if (turnTo) {
      await select(task);
    } else {
      if (kept && own && !panels.has(task.id)) panels.set(task.id, own);
      await show(task, !current || !panel.hasChildNodes());
    }
  },
};
