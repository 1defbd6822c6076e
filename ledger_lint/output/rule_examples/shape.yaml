missing-evidence:
  given:
    - has: "contestable: true"
  fails:
    - {was: "justification: It compares both treatments.", now: "# There is no justification."}
  passes:
    - has: "justification: It compares both treatments."

missing-identifier:
  given:
    - has: "key: ash2020"
  fails:
    - {was: "doi: 10.1234/orchids", now: "# There is no doi, isbn or url."}
  passes:
    - has: "doi: 10.1234/orchids"

missing-reason:
  fails:
    - {was: "contestable: true", now: "contestable: false"}
  passes:
    - was: "contestable: true"
      now: |-
        contestable: false
        contestable_reason: Every textbook says so.

schema:
  fails:
    - {was: "relation: supports", now: "relation: proves"}
  passes:
    - has: "relation: supports"

schema-version:
  fails:
    - {was: 'schema_version: "0.5.0"', now: 'schema_version: "5.0.0"'}
  passes:
    - has: 'schema_version: "0.5.0"'

unquoted-value:
  fails:
    - {was: "locator: {section: Results}", now: "locator: {section: 3.10}"}
  passes:
    - {was: "locator: {section: Results}", now: 'locator: {section: "3.10"}'}
