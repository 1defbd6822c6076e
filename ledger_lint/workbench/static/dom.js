/** Makes elements. Text only ever becomes text nodes, so nothing from a file can become markup. */

/** @typedef {{[name: string]: string | number | boolean | null | ((event: any) => unknown)}} Properties */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties} [properties]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/**
 * @template {HTMLElement} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

/** @param {string} className @param {Child[]} children */
export const div = (className, ...children) => el("div", { className }, ...children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Record<string, string>} */
const KEY_SIGNS = { ArrowLeft: "←", ArrowRight: "→", PageUp: "PgUp", PageDown: "PgDn", Escape: "Esc" };

/**
 * A button, which its key presses for as long as it is shown.
 * @param {string} text
 * @param {string} key
 * @param {() => unknown} onclick
 * @param {Properties} [properties]
 */
export function button(text, key, onclick, properties = {}) {
  const hint = key && el("kbd", { ariaHidden: "true" }, KEY_SIGNS[key] ?? key);
  return el("button", { type: "button", onclick, ariaKeyShortcuts: key || null, ...properties }, text, hint);
}

/** @param {string} text @param {HTMLElement} control */
export const field = (text, control) => el("label", { className: "field" }, el("span", {}, text), control);

/** @param {string} text @param {HTMLInputElement} box */
export const ticked = (text, box) =>
  el("label", { className: "ticked" }, Object.assign(box, { type: "checkbox" }), text);

/** Keeps the choice, if that is still offered. @param {HTMLSelectElement} select @param {string[][]} choices */
export function setChoices(select, choices) {
  const chosen = select.value;
  const offered = [...select.options].map((one) => [one.value, one.text]);
  if (JSON.stringify(offered) === JSON.stringify(choices)) return select;
  fill(select, ...choices.map(([value, text]) => el("option", { value }, text)));
  if (choices.some(([value]) => value === chosen)) select.value = chosen;
  return select;
}

/** @param {import("./types.js").Label} label */
export const tag = ({ text, tone }) => el("span", { className: `tag ${tone}` }, text);

/** One of our messages, with what stands in backticks as code. @param {string} text */
export function message(text) {
  const parts = (text.charAt(0).toUpperCase() + text.slice(1)).split("`");
  return parts.map((part, at) => (at % 2 ? el("code", {}, part) : part));
}

/** @param {string} text */
export const caution = (text) => el("p", { className: "caution" }, ...message(text));

/** What stands where there is nothing to show. @param {string} text @param {Child[]} more */
export const empty = (text, ...more) => div("empty", el("p", {}, ...message(text)), ...more);
