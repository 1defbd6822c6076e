/**
 * What the server sends. The functions in `workbench/calls/` make these.
 *
 * @typedef {{text: string, tone: string}} Label
 * @typedef {{said: string, warnings: string[], undo?: string | null, file?: string}} Done
 *
 * @typedef {object} Overview
 * @property {string} version
 * @property {{manuscripts: string[], inGit: boolean}} [start] In place of all else, while there is no ledger.
 * @property {string} title
 * @property {string} name
 * @property {Record<string, Label & {meaning: string}>} states
 * @property {Record<string, string>} works Short names, by key.
 * @property {Paragraph[]} paragraphs
 * @property {{key: string, state: string, task: string | null}[]} citations
 * @property {TaskRow[]} tasks In reading order.
 * @property {string[]} notChecked
 *
 * @typedef {{first: number, sentences: (string | number)[][], is_heading: boolean}} Paragraph
 *
 * @typedef {object} TaskRow
 * @property {string} id
 * @property {string} stamp
 * @property {number} turn Its place in the order in which to do them.
 * @property {string} kind
 * @property {string} key
 * @property {string} state
 * @property {[number, number]} place
 * @property {string | null} stray Its sentence, if it has no citation in the paper.
 * @property {string[]} records
 * @property {string[]} by
 * @property {boolean} isUnseen
 *
 * @typedef {object} Evidence What the panel shows of a task, or of a record under review.
 * @property {string} stamp
 * @property {string} sentence
 * @property {[string, string][]} remarks
 * @property {string[]} cautions
 * @property {Entry[]} records
 * @property {Work} work
 * @property {Offer[]} offers
 *
 * @typedef {object} TaskOnly
 * @property {string} id
 * @property {string} kind
 * @property {string} heading
 * @property {string[]} replaceable
 * @property {string[]} actions
 * @property {string[]} kindsOfClaim
 * @property {Record<string, string>[]} forms The first answers, for its sentence and for each one more.
 * @property {Record<string, string[]>} reasons
 * @typedef {Evidence & TaskOnly} Task
 *
 * @typedef {{id: string, relation: Label, why: string | null, by: string, withdrawn: string | null}} Entry
 *
 * @typedef {{key: string, name: string, link: string | null, verdicts: Label[], reason: string, isOwn: boolean}} Cited
 * @typedef {Cited & {source: Source | null, whyNone: string}} Work
 * @typedef {Cited & {file: string | null, doubt: string}} WorkRow
 *
 * @typedef {object} Source
 * @property {string} name
 * @property {string} version
 * @property {(string | null)[]} pages
 * @property {boolean} isPdf
 * @property {boolean} hasText
 * @property {string[]} cautions
 * @property {string} doubt
 *
 * @typedef {{page: number, word: number}} Spot
 * @typedef {{page: number, spots: Spot[]}} Place
 *
 * @typedef {object} Offer
 * @property {string} text
 * @property {string | null} page
 * @property {string | null} section
 * @property {boolean} isHighlighted
 * @property {string | null} record
 * @property {string[]} cautions
 * @property {Place | null} place
 * @property {boolean} [isOwn] The reader chose it on the page.
 *
 * @typedef {object} ReviewRow
 * @property {string} id
 * @property {string} claim
 * @property {(Label & {by: string, note: string | null}) | null} judged
 * @property {boolean} isSettled
 * @property {boolean} isUnseen
 *
 * @typedef {{list: HTMLElement, panel: HTMLElement, update: (overview: Overview) => Promise<void>}} View
 */
export {};
