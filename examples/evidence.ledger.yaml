# The full ledger of an invented paper. A real one that quotes copyrighted sources stays private.
ledger:
  schema_version: "0.4.0"
  work:
    title: "Winter grazing and the flowering of marsh orchids"
    type: manuscript
    location: paper.md
  created: "2026-03-02"

records:
  - id: R-0001
    claim_id: C-0001
    claim: "A wet meadow is grassland that is waterlogged for part of the year."
    claim_type: definition
    contestable: false
    contestable_reason: "A standard definition."
    anchor: {exact: "grassland whose soil stays waterlogged"}
    key: glossary2019
    url: https://example.org/glossary
    relation: background
    retrieved_via: web
    provenance: {by_type: human, by: "The author", date: "2026-03-04"}

  - id: R-0002
    claim_id: C-0002
    claim: "Unmanaged wet meadows lose about a third of their plant species within ten years."
    claim_type: empirical
    contestable: true
    importance: substantial
    anchor: {exact: "lose about a third of their plant species"}
    key: survey2021
    url: https://example.org/survey
    locator: {section: Results}
    quote: "After a decade without management, the mean number of vascular plant species had fallen from 36 to 24 per plot."
    quote_focus: "fallen from 36 to 24"
    quote_hash: sha256-n2:43ceacf840f950e8dc5860dac8797da29325f29c7d66e63c3a41c40cedf31859
    relation: supports
    justification: "Twelve species out of 36 is one third."
    retrieved_via: web
    provenance: {by_type: agent, by: "A writing agent", model: example-model, date: "2026-03-02"}

  - id: R-0003
    claim_id: C-0003
    claim: "Winter grazing brings the flowering of marsh orchids forward by 11 days."
    claim_type: empirical
    contestable: true
    importance: critical
    anchor: {exact: "brings the flowering of marsh orchids forward by 11 days"}
    key: trial2023
    url: https://example.org/trial
    locator: {section: Results}
    quote: "Marsh orchids on plots grazed in winter opened their first flowers 11 days earlier than those on fenced plots."
    quote_focus: "11 days earlier"
    quote_hash: sha256-n2:baa9faecfbacec9ffe231abb9c0339af692d5f21bd77f1263c24254e4f388b0f
    relation: supports
    justification: "A controlled comparison that gives the same figure."
    retrieved_via: web
    provenance: {by_type: agent, by: "A writing agent", model: example-model, date: "2026-03-02"}

  - id: R-0004
    claim_id: C-0003
    claim: "Winter grazing brings the flowering of marsh orchids forward by 11 days."
    claim_type: empirical
    contestable: true
    importance: critical
    anchor: {exact: "the effect did not appear on upland sites"}
    key: upland2024
    url: https://example.org/upland
    locator: {section: Results}
    quote: "Above 600 m we found no difference in flowering date between grazed and ungrazed ground."
    quote_focus: "no difference in flowering date"
    quote_hash: sha256-n2:2344f57fb21f0861e66bf6358f2cd0cdc4e7b06685a3b4269f5c6816231ed67a
    relation: contrasts
    justification: "The effect is absent at altitude, so the claim holds for lowlands only."
    retrieved_via: web
    provenance: {by_type: human, by: "The author", date: "2026-03-04"}

  - id: R-0005
    claim_id: C-0004
    claim: "Flowering was measured by counting spikes in fixed quadrats every third day."
    claim_type: method
    contestable: true
    anchor: {exact: "counted flowering spikes in fixed quadrats"}
    key: trial2023
    url: https://example.org/trial
    locator: {section: Methods}
    quote: "Observers visited twenty permanent quadrats at three-day intervals and recorded every open spike."
    quote_hash: sha256-n2:72c04fc56bc8f941acc9dfe0c70155fdae81e70f91f0a5d2b8a105eb9f2d3a5b
    relation: method
    justification: "We follow this protocol."
    retrieved_via: web
    provenance: {by_type: agent, by: "A writing agent", model: example-model, date: "2026-03-02"}

  - id: R-0006
    claim_id: C-0005
    claim: "Grazing did not bring flowering forward on upland sites."
    claim_type: empirical
    contestable: true
    anchor: {exact: "the effect did not appear on upland sites"}
    key: upland2024
    url: https://example.org/upland
    locator: {section: Results}
    quote: "Above 600 m we found no difference in flowering date between grazed and ungrazed ground."
    quote_focus: "no difference in flowering date"
    quote_hash: sha256-n2:2344f57fb21f0861e66bf6358f2cd0cdc4e7b06685a3b4269f5c6816231ed67a
    relation: supports
    justification: "The sentence reports this exception, and the source states it."
    retrieved_via: web
    provenance: {by_type: human, by: "The author", date: "2026-03-04"}
