artifact-changed:
  story: The record quotes `fit.txt`, the output of your own analysis, and holds that file's hash.
  given:
    - {was: "locator: {section: Results}", now: "evidence_type: analysis_output", hidden: true}
    - hidden: true
      was: "doi: 10.1234/orchids"
      now: |-
        analysis:
          report:
            path: fit.txt
            sha256: 56554e339b3934655a6f80ee002a836689b7fe7f1f1b08fb624b06f8c0e21614
            locator: line 1
    - {was: "key: ash2020", now: "key: fit", hidden: true}
    - {file: paper.md, was: " [@ash2020]", now: "", hidden: true}
    - was: &quote "quote: Orchids flowered 11 days earlier on the grazed plots."
      now: 'quote: "Mean shift: 11.2 days"'
    - &rehash {run: ledger-lint --fix-hashes, hidden: true}
  fails:
    - {file: fit.txt, add: "Mean shift: 8.4 days"}
  passes:
    - {file: fit.txt, add: "Mean shift: 11.2 days"}

number-not-in-quote:
  given:
    - has: *quote
  fails:
    - {was: "claim: Grazing brings flowering forward.", now: "claim: Grazing brings flowering forward by 14 days."}
  passes:
    - {was: "claim: Grazing brings flowering forward.", now: "claim: Grazing brings flowering forward by 11 days."}

quote-altered:
  given:
    - {file: &source sources/ash2020.txt, add: The orchids flowered earlier wherever the sward was <15 cm high.}
  fails:
    - {was: *quote, now: "quote: The orchids flowered earlier wherever the sward was >15 cm high."}
    - *rehash
  passes:
    - {was: *quote, now: "quote: The orchids flowered earlier wherever the sward was <15 cm high."}
    - *rehash

quote-clipped:
  given:
    - {file: *source, add: We found no evidence that grazing harms the orchids.}
  fails:
    - {was: *quote, now: "quote: evidence that grazing harms the orchids."}
    - *rehash
  passes:
    - {was: *quote, now: "quote: We found no evidence that grazing harms the orchids."}
    - *rehash

quote-in-references:
  given:
    - {file: *source, has: &finding Orchids flowered 11 days earlier on the grazed plots.}
    - file: *source
      add: |-

        References
        1. Birch B (2011) Cattle make wet meadows flower early. Fen Res 4:1-9.
        2. Cedar C (2014) The winter diet of water voles. Fen Res 7:20-31.
        3. Elm E (2016) Mowing and the spread of reed. Fen Res 9:44-52.
  fails:
    - {was: *quote, now: "quote: Cattle make wet meadows flower early."}
    - *rehash
  passes:
    - has: *quote

quote-not-found:
  given:
    - {file: *source, has: *finding}
  fails:
    - {was: *quote, now: "quote: Orchids flowered 11 days earlier on all grazed plots."}
    - *rehash
  passes:
    - has: *quote

quote-second-hand:
  given:
    - {file: ledger-lint.toml, add: 'rules = { quote-second-hand = "warning" }'}
    - {file: *source, add: "Cattle make wet meadows flower early (Birch et al., 2011)."}
  fails:
    - &second-hand {was: *quote, now: "quote: Cattle make wet meadows flower early"}
    - *rehash
  passes:
    - *second-hand
    - add: "  found_via: {route: cited_in}"
    - *rehash

quote-too-short:
  fails:
    - {was: *quote, now: "quote: 11 days earlier"}
    - *rehash
  passes:
    - has: *quote

quote-unconfirmed:
  story: The cited work is a printed book, so `sources/` has no file of it.
  given:
    - {run: rm sources/ash2020.txt, hidden: true}
  fails:
    - has: *quote
  passes:
    - run: ledger-lint source confirm --by-hand R-0001 --by "Ada Ash"

wrong-page:
  story: The quote is on the first of the source's two pages.
  given:
    - {file: *source, add: "\fThe fences will stay in place for another ten years.", hidden: true}
  fails:
    - {was: "locator: {section: Results}", now: "locator: {page: 2}"}
  passes:
    - {was: "locator: {section: Results}", now: "locator: {page: 1}"}

wrong-source:
  given:
    - {file: refs.bib, has: "title = {Grazing and the flowering of marsh orchids},"}
  fails:
    - {file: *source, was: *finding, now: "The winter diet of water voles\ndoi:10.1234/voles"}
  passes:
    - {file: *source, was: *finding, now: "Grazing and the flowering of marsh orchids\ndoi:10.1234/orchids"}
    - {file: *source, add: *finding, hidden: true}
