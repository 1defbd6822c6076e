/** The questions that finish an action. Each form gives the fields of its request. */

import { button, div, el, field, fill, ticked } from "./dom.js";

/** @import { Passages } from "./passages.js" */
/** @import { Task } from "./types.js" */
/** @typedef {{parts: import("./dom.js").Child[], call: string, fields: () => object}} Form */

const RELATIONS = [
  ["supports", "Supports", "s"],
  ["partially_supports", "Partly", "p"],
  ["background", "Background", "g"],
  ["method", "Method", "m"],
  ["contrasts", "Contradicts", "c"],
];
const DETAILS = { claim: "The claim", anchor: "Words of your text that make it", identifier: "DOI, ISBN or URL" };

/** @returns {Form} */
export function reportForm() {
  const note = el("textarea", { rows: 2, required: true, autofocus: true, maxLength: 1000 });
  return {
    parts: [field("What the source says instead, in your own words", note)],
    call: "settle",
    fields: () => ({ action: "report", note: note.value }),
  };
}

/** @param {Task} task @returns {Form} */
export function waiverForm(task) {
  const reason = el("input", { required: true, autofocus: true });
  const answers = () => ({ reason: reason.value });
  return recordForm(task, [field("Why the claim is common ground", reason)], answers, () => ({}));
}

/** @param {Task} task @param {Passages} passages @returns {Form} */
export function passageForm(task, passages) {
  const { parts, answers } = bearing(task);
  const quoted = () => {
    const offer = passages.current;
    return { quote: offer?.text, page: offer?.page, section: offer?.section, ...answers() };
  };
  return recordForm(task, parts, quoted, () => ({ like: passages.current?.record }));
}

/** For a scan, a printed book, or words that the file gives wrongly. @param {Task} task @param {Passages} passages */
export function typedForm(task, { current }) {
  const own = current?.isOwn ? current : null;
  const quote = el("textarea", { rows: 3, required: true, autofocus: true, value: own?.text ?? "" });
  const [page, section, vouched] = [el("input", { value: own?.page ?? "" }), el("input"), el("input")];
  const { parts, answers } = bearing(task);
  const typed = [
    field("The quote, word for word", quote),
    div("pair", field("Printed page", page), field("Or section", section)),
    ticked("If no file can confirm it, I vouch that I read it there", vouched),
  ];
  const quoted = () => ({
    quote: quote.value.replace(/\s+/g, " "),
    page: page.value,
    section: section.value,
    ...answers(),
  });
  return recordForm(task, [...typed, ...parts], quoted, () => ({ isVouched: vouched.checked }));
}

/** How the passage bears on the claim, and why. @param {Task} task */
function bearing({ reasons }) {
  let relation = "";
  const why = el("input", { placeholder: "Take a reason by its number, or write your own" });
  const stock = div("buttons small");
  const reason = el("div", { hidden: true }, field("Why?", why), stock);
  const choices = RELATIONS.map(([value, text, key]) =>
    button(text, key, () => choose(value), { value, ariaPressed: "false" }),
  );

  /** @param {string} chosen */
  function choose(chosen) {
    if (reasons[relation]?.includes(why.value)) why.value = "";
    relation = chosen;
    for (const one of choices) one.ariaPressed = String(one.value === chosen);
    fill(stock, ...reasons[chosen].map((text, at) => button(text, String(at + 1), () => take(text))));
    reason.hidden = false;
    why.focus();
    why.form?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text */
  function take(text) {
    why.value = text;
    why.focus();
  }

  why.onkeydown = (event) => {
    const text = reasons[relation][Number(event.key) - 1];
    if (!text || (why.value && !reasons[relation].includes(why.value))) return;
    event.preventDefault();
    take(text);
  };

  function answers() {
    if (!relation) throw new Error("Say how the passage bears on the claim.");
    if (!why.value.trim()) throw new Error("Say why: take a reason, or write your own.");
    return { relation, why: why.value };
  }

  const legend = el("legend", {}, "How does the passage bear on the claim?");
  return { parts: [el("fieldset", {}, legend, div("buttons", ...choices)), reason], answers };
}

/**
 * What every new record may say besides. Only what the reader has edited is sent.
 * @param {Task} task @param {Form["parts"]} parts @param {() => object} answers @param {() => object} more
 * @returns {Form}
 */
function recordForm({ forms, replaceable, kind, kindsOfClaim }, parts, answers, more) {
  let moreSentences = 0;
  const replaces = el("input", { checked: kind !== "settled" });
  const inputs = Object.keys(DETAILS).map((name) => el("input", { name, defaultValue: forms[0][name] }));
  const type = el("select", {}, ...kindsOfClaim.map((one) => el("option", { selected: one === forms[0].type }, one)));
  const longer = button("Include my next sentence in the claim", "", () => {
    moreSentences += 1;
    for (const input of inputs) input.defaultValue = forms[moreSentences][input.name];
    longer.disabled = moreSentences + 1 === forms.length;
  });
  const details = el(
    "details",
    { open: !forms[0].anchor },
    el("summary", {}, "The claim and other details"),
    ...Object.values(DETAILS).map((text, at) => field(text, inputs[at])),
    field("Kind of claim", type),
    forms.length > 1 && longer,
  );
  const edited = () => inputs.filter((one) => one.value !== one.defaultValue).map((one) => [one.name, one.value]);
  return {
    parts: [
      ...parts,
      replaceable.length > 0 && ticked(`Withdraw ${replaceable.join(", ")}, which this replaces`, replaces),
      details,
    ],
    call: "record",
    fields: () => ({
      answers: { ...answers(), ...Object.fromEntries(edited()), type: type.value },
      moreSentences,
      replaces: replaceable.length > 0 && replaces.checked,
      ...more(),
    }),
  };
}
