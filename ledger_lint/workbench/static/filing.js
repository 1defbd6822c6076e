/** Gets a work its file: a PDF that the reader drops on the page or picks, or a web page that they name. */

import { act, refusalSlot } from "./acting.js";
import { button, div, el, empty, field } from "./dom.js";
import { refresh } from "./following.js";
import { tell } from "./notices.js";
import { ask, textOf } from "./server.js";

const MOST_BYTES = 100e6;

/** @param {File} file @returns {Promise<string>} */
function inBase64(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_BYTES) throw new Error(`\`${file.name}\` is over 100 MB. Copy it to the folder \`sources\`.`);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`\`${file.name}\` cannot be read. Drop PDFs, and not their folder.`));
    reader.readAsDataURL(file);
  });
}

/** @param {File[]} files @param {string} [key] The work that they are said to be. */
async function fileAll(files, key) {
  const filed = [];
  /** @type {string[]} */
  const warnings = [];
  for (const [at, file] of files.entries()) {
    tell({ said: `Matching PDF ${at + 1} of ${files.length}…`, warnings });
    try {
      filed.push((await ask("add_pdf", { name: file.name, data: await inBase64(file), key })).said);
    } catch (error) {
      warnings.push(textOf(error));
    }
  }
  // A new file may confirm quotes that were waiting for it.
  if (filed.length) await ask("prepare").catch((error) => warnings.push(textOf(error)));
  await refresh();
  tell({ said: filed.join(" "), warnings });
}

/** @param {string} [key] */
export function pickPdfs(key) {
  const input = el("input", { type: "file", accept: ".pdf,application/pdf", multiple: !key });
  input.onchange = () => fileAll([...(input.files ?? [])], key);
  input.click();
}

/** What stands in the place of a source that has no file. @param {import("./types.js").Work} work */
export function waysToGet({ key, whyNone, link, isOwn }) {
  if (isOwn) return empty("This rests on the authors’ own code or analysis, so there is no PDF to show.");
  const [url, slot] = [el("input", { type: "url", required: true, placeholder: "https://" }), refusalSlot()];
  const address = field("If it is a web page: its address, which is then opened from this computer", url);
  const form = el("form", {}, div("pair", address, el("button", {}, "Fetch it")));
  form.onsubmit = (event) => {
    event.preventDefault();
    void act(form, slot, async () => {
      tell(await ask("fetch_page", { key, url: url.value }));
      await ask("prepare");
      await refresh();
    });
  };
  return empty(
    whyNone.replace(/, such as `.*?`/, " for this work"),
    el("p", {}, "Drop PDFs anywhere on this page, or fetch open copies under Sources."),
    button("Add its PDF…", "d", () => pickPdfs(key), { className: "primary" }),
    link && el("a", { href: link, target: "_blank", rel: "noreferrer" }, "Go to the publisher’s page"),
    form,
    slot,
  );
}

export function takeDrops() {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    void fileAll([...event.dataTransfer.files]);
  });
}
