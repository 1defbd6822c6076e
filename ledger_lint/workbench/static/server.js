/** Every request goes through here, with the secret that came in the first address. */

const given = new URLSearchParams(location.search).get("secret");
if (given) {
  localStorage.setItem("secret", given);
  sessionStorage.removeItem("task"); // a new run starts with the riskiest task
  history.replaceState(null, "", "/");
}
const secret = localStorage.getItem("secret") ?? "";

export class Refusal extends Error {
  /** @param {{error: string, kind?: string, fields?: string[]}} answer */
  constructor({ error, kind = "", fields = [] }) {
    super(error);
    this.kind = kind;
    this.fields = fields;
  }
}

/** @param {string} name @param {object} fields */
async function send(name, fields) {
  const headers = { "Content-Type": "application/json", "X-Workbench-Secret": secret };
  const reply = await fetch(`/api/${name}`, { method: "POST", headers, body: JSON.stringify(fields) }).catch(() => {
    throw new Refusal({ error: "The workbench has stopped, so this was not done.", kind: "stopped" });
  });
  if (reply.ok) return reply;
  const isOurs = reply.headers.get("Content-Type") === "application/json";
  throw new Refusal(isOurs ? await reply.json() : { error: await reply.text() });
}

/** @param {string} name @param {object} [fields] @returns {Promise<any>} */
export const ask = async (name, fields = {}) => (await send(name, fields)).json();

/** @param {string} name @param {object} fields */
export const askForBytes = async (name, fields) => (await send(name, fields)).blob();

const MOST_KEPT = 24;
/** @type {Map<string, Promise<any>>} */
const kept = new Map();

/**
 * Asks only once for what cannot change while `version` stays the same, so that it can be asked for ahead of need.
 * @param {string} version @param {string} name @param {object} fields
 * @param {(name: string, fields: object) => Promise<any>} [asking]
 */
export function recall(version, name, fields, asking = ask) {
  const key = JSON.stringify([version, name, fields]);
  const answer = kept.get(key) ?? asking(name, fields);
  kept.delete(key);
  kept.set(key, answer);
  for (const old of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(old);
  answer.catch(() => kept.delete(key));
  return answer;
}

/** @param {unknown} error */
export const textOf = (error) => (error instanceof Error ? error.message : String(error));
