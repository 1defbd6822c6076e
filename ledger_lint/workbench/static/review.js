/** The view for a supervisor or co-author, who judges one record after another. */

import { act, nameField, refusalSlot } from "./acting.js";
import { button, div, el, empty, field, fill, setChoices, tag } from "./dom.js";
import { sentenceAndWork } from "./evidence.js";
import { refresh } from "./following.js";
import { tell } from "./notices.js";
import { Passages } from "./passages.js";
import { Rows } from "./rows.js";
import { ask, textOf } from "./server.js";
import { showNoSource } from "./viewer.js";

/** @import { Evidence, ReviewRow, View } from "./types.js" */

const ANSWERS = [
  ["faithful", "Faithful", "The source bears on the sentence as the record says"],
  ["needs_hedging", "Overstated", "It points the same way, but the sentence sounds surer than the source"],
  ["misused", "Misused", "It found something else, or the opposite"],
  ["unchecked", "Cannot tell", "You could not read the source, for example"],
];
/** @type {Record<string, [string, (row: ReviewRow) => boolean]>} */
const SCOPES = {
  waiting: ["Not judged yet", (row) => !row.isSettled],
  unseen: ["Made by an agent, unseen by a person", (row) => row.isUnseen],
  all: ["All records", () => true],
};

/** @type {ReviewRow[]} */
let records = [];
let reviewer = sessionStorage.getItem("reviewer") ?? "";
let shown = "";
/** Notes that are typed and not saved, by id. @type {Map<string, HTMLInputElement>} */
const notes = new Map();

const scope = el("select", { ariaLabel: "Which records", onchange: draw });
const tally = el("span", { className: "quiet" });
const rows = new Rows("record", showRecord);
const slot = refusalSlot();
const list = el(
  "section",
  { className: "list", ariaLabel: "Records" },
  div("bar", div("filters", scope, tally), rows.moves),
  rows.element,
);
const panel = el("section", { className: "panel", ariaLabel: "The record" });

/** @returns {Promise<void>} */
function draw() {
  setChoices(
    scope,
    Object.entries(SCOPES).map(([value, [text, wants]]) => [value, `${text} (${records.filter(wants).length})`]),
  );
  tally.textContent = `${records.filter((row) => row.judged).length} of ${records.length} judged`;
  const wanted = records.filter(SCOPES[scope.value][1]);
  return rows.update(
    wanted.map(({ id, claim, judged }) => ({
      id,
      parts: [el("code", {}, id), el("bdi", {}, claim), judged && tag(judged)],
    })),
  );
}

function askForName() {
  const name = el("input", { required: true, autocomplete: "name", value: reviewer });
  const begin = (/** @type {string} */ given) => {
    sessionStorage.setItem("reviewer", (reviewer = given.trim()));
    void draw();
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    begin(name.value);
  };
  const own = nameField.value && button(`I am ${nameField.value}`, "", () => begin(nameField.value));
  const form = el(
    "form",
    { className: "reading", onsubmit },
    el("h2", {}, "Who is reviewing?"),
    el(
      "p",
      {},
      "You will see each sentence beside its passage, and say whether the source backs it. Your answers go into the review log under your name.",
    ),
    field("The reviewer’s name", name),
    div("buttons", el("button", { className: "primary" }, "Start the review"), own),
  );
  shown = "name";
  fill(panel, form);
  showNoSource(empty("The cited work will be shown here."));
  name.focus();
}

/** @param {string | undefined} id */
async function showRecord(id) {
  if (!reviewer) return shown === "name" && panel.hasChildNodes() ? undefined : askForName();
  const row = records.find((one) => one.id === id);
  // No key may judge the last record while the list already points at the next.
  for (const old of panel.querySelectorAll(".task")) old.ariaBusy = old.id === id ? null : "true";
  try {
    if (!row) {
      throw new Error(
        records.length
          ? "No such record is left. Choose “All records” to look at one again."
          : "There is no record to review yet. Record some passages under Paper.",
      );
    }
    /** @type {Evidence} */
    const pair = await ask("pair", { id });
    const now = JSON.stringify([row, pair, reviewer]);
    if (id !== rows.current || !panel.isConnected || (now === shown && panel.hasChildNodes())) return;
    shown = now;
    await drawPair(row, pair);
  } catch (error) {
    shown = "";
    fill(panel, empty(textOf(error)));
    showNoSource(empty("The cited work will be shown here."));
  }
}

/** @param {ReviewRow} row @param {Evidence} pair */
function drawPair({ id, judged }, pair) {
  let support = "";
  const note =
    notes.get(id) ?? el("input", { maxLength: 1000, placeholder: "Needed for all but “Faithful”. Enter saves" });
  const wasTyping = note === document.activeElement;
  if (!notes.has(id) || !note.isConnected) fill(slot);
  notes.set(id, note);
  const save = () =>
    act(panel, slot, async () => {
      if (!support) throw new Error("Choose one of the four answers.");
      tell(await ask("judge", { id, stamp: pair.stamp, support, note: note.value, by: reviewer }));
      notes.delete(id);
      note.blur();
      await refresh(() => rows.passOver(id));
    });
  const choices = ANSWERS.map(([value, text, title], at) =>
    button(
      text,
      String(at + 1),
      () => {
        support = value;
        for (const one of choices) one.ariaPressed = String(one.value === value);
        return value === "faithful" || note.value.trim() ? save() : note.focus();
      },
      { value, title, ariaPressed: "false" },
    ),
  );
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), save());
  const passages = new Passages(pair, false, () => {});
  const heading = el("h2", { tabIndex: -1 }, "Does the source back this sentence?");
  const earlier =
    judged && el("p", {}, tag(judged), ` ${judged.note ?? ""} `, el("bdi", { className: "quiet" }, judged.by));
  const other = button(`Not ${reviewer}?`, "", askForName, { className: "link" });
  const form = el(
    "form",
    { onsubmit },
    div("buttons", ...choices, other),
    div("pair", field("Note, in your own words", note), el("button", {}, "Save")),
  );
  fill(
    panel,
    el(
      "div",
      { className: "task", id },
      div("reading", heading, ...sentenceAndWork(pair), passages.element, earlier),
      div("doing", slot, form),
    ),
  );
  if (wasTyping || document.activeElement === document.body)
    (wasTyping ? note : heading).focus({ preventScroll: true });
  return passages.show();
}

addEventListener("beforeunload", (event) => [...notes.values()].some((one) => one.value) && event.preventDefault());

/** @type {View} */
export const reviewView = {
  list,
  panel,
  async update() {
    ({ records } = await ask("records"));
    await draw();
  },
};
