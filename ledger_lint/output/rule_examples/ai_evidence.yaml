bad-signature:
  story: "`answer.json` holds an object that was signed with one of the keys in `keys.jwks`."
  given:
    - {file: ledger-lint.toml, add: 'signing-keys = "keys.jwks"'}
    - file: keys.jwks
      hidden: true
      add: '{"kty": "OKP", "crv": "Ed25519", "kid": "engine", "x": "W24YE6bP94h_x5ltDudVIzOPAph1eVIE-a8R0S-fepY"}'
    - &object
      file: answer.json
      hidden: true
      add: |-
        {
          "evidence_version": "0.1",
          "evidence_id": "ev-1",
          "claim_text": "Grazing brings flowering forward.",
          "source": {"uri": "https://example.org/orchids.txt", "type": "document", "fetched_at": "2026-01-31T09:30:00Z"},
          "span": {
            "selector_type": "line_range",
            "selector_value": "1",
            "exact_text": "Orchids flowered 11 days earlier on the grazed plots."
          },
          "retrieval": {"method": "keyword"},
          "verification": {
            "content_hash": "sha256:651f2846ece8a126beccad321255e07b67e9fabdc6309b7d22d1c4f24f5d28af",
            "signature": "eyJhbGciOiAiRWREU0EiLCAia2lkIjogImVuZ2luZSJ9..9-x9bsncRFRTy-i1Zu0No9ooExc6aV-xtINM8DjlNmEHoD1nlrt0agUhlPd4DnijGHhtZbZAAx-E_XTasF0uBg"
          },
          "synthesis_role": "supporting"
        }
  fails:
    - file: answer.json
      was: &claim '"claim_text": "Grazing brings flowering forward.",'
      now: '"claim_text": "Grazing always brings flowering forward.",'
  passes:
    - {file: answer.json, has: *claim}

source-drift:
  story: The object quotes line 1 of `https://example.org/orchids.txt`.
  given:
    - *object
    - {file: answer.json, has: '"exact_text": "Orchids flowered 11 days earlier on the grazed plots."'}
  fails:
    - {file: sources/orchids.txt, add: Orchids flowered 9 days earlier on the grazed plots.}
  passes:
    - {file: sources/orchids.txt, add: Orchids flowered 11 days earlier on the grazed plots.}
