/** Hands the server the PDFs that the reader drops on the page or picks. */

import { el } from "./dom.js";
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
