duplicate-key:
  fails:
    - was: "relation: supports"
      now: |-
        relation: supports
        relation: background
  passes:
    - has: "relation: supports"

merge-conflict:
  fails:
    - add: |-
        <<<<<<< HEAD
          note: Checked in March.
        =======
          note: Checked in April.
        >>>>>>> revision
  passes:
    - add: "  note: Checked in March and April."

syntax:
  fails:
    - {was: "locator: {section: Results}", now: "locator: {section: Results"}
  passes:
    - has: "locator: {section: Results}"

too-large:
  fails:
    - add: "  note: >"
    - {add: "    A line of a book that was pasted in whole, by mistake.", times: 20000}
  passes:
    - add: "  note: See also chapter 3."
