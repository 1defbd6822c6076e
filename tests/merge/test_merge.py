"""The merge itself, called as git calls a driver."""

import pytest

from tests.checks.history.helpers import NAME, choose, drive, evidence, numbering
from tests.support import SUFFIXES, dump, header

ONE, TWO = evidence(1), evidence(2)
BASE = [ONE, TWO]
OURS, THEIRS = evidence(3, "ours"), evidence(3, "theirs")
NEWER = header(schema_version="0.5.0")
each_format = pytest.mark.parametrize("name", [f"evidence.{suffix}" for suffix in SUFFIXES])


def analysis(number, topic, derived_from):
    report = {"url": "https://example.org/report", "sha256": "0" * 64, "locator": "Table 1"}
    fields = {"evidence_type": "analysis_output", "analysis": {"report": report}, "locator": None}
    return evidence(number, topic, derived_from=derived_from, **fields)


def choices(folder, name):
    """The records that each way of settling the conflicts gives. Both must lint."""
    marked, settled = folder.read(name), []
    assert "merge-conflict" in folder.rules()
    for side in ("ours", "theirs"):
        folder.write(name, choose(marked, side))
        assert folder.rules() == []
        settled.append(folder.records(name))
    return settled


@each_format
def test_the_incoming_record_and_claim_are_renumbered(folder, name):
    result = drive(folder, BASE, [*BASE, OURS], [*BASE, THEIRS], name)
    assert result.status == 0
    assert (
        result.out
        == f"{name}: the incoming R-0003 is now R-0004.\n{name}: the incoming C-0003 is now C-0004.\n"
    )
    assert folder.read(name) == dump(name.rpartition(".")[2], [*BASE, OURS, evidence(4, "theirs")])


@each_format
def test_fields_and_header_merge_one_by_one(folder, name):
    suffix = name.rpartition(".")[2]
    ours = dump(suffix, [evidence(1, locator={"page": 9}), TWO], header(notes="Ours."))
    theirs = [evidence(1, locator={"page": 4, "table": "2"}, note="Theirs."), {**TWO, "withdrawn": "Wrong."}]
    assert drive(folder, BASE, ours, dump(suffix, theirs, header(description="Theirs.")), name).status == 0
    assert folder.records(name) == [evidence(1, locator={"page": 9, "table": "2"}, note="Theirs."), theirs[1]]
    assert "Ours." in folder.read(name)
    assert folder.read(name).count("Theirs.") == 2


def test_a_claim_keeps_its_records_and_derived_from_follows(folder):
    sibling = evidence(4, "sibling", claim_id="C-0003", claim=THEIRS["claim"])
    theirs = [*BASE, THEIRS, sibling, analysis(5, "sum", ["R-0003", "R-0001"])]
    drive(folder, BASE, [*BASE, OURS], theirs, head=NEWER)
    records = folder.records(NAME)
    assert numbering(records[2:]) == {
        "ours": ("R-0003", "C-0003"),
        "theirs": ("R-0006", "C-0006"),
        "sibling": ("R-0004", "C-0006"),
        "sum": ("R-0005", "C-0005"),
    }
    assert records[-1]["derived_from"] == ["R-0006", "R-0001"]


def test_new_evidence_for_an_old_claim_keeps_its_claim_id(folder):
    ours, theirs = (evidence(3, topic, claim_id="C-0001", claim=ONE["claim"]) for topic in ("ours", "theirs"))
    drive(folder, BASE, [*BASE, ours], [*BASE, theirs])
    assert numbering(folder.records(NAME))["theirs"] == ("R-0004", "C-0001")


@pytest.mark.parametrize(
    "ours", [[THEIRS, evidence(4)], [OURS, evidence(4, "theirs")]], ids=["picked", "squashed"]
)
def test_a_record_that_both_sides_gained_is_kept_once(folder, ours):
    assert drive(folder, BASE, [*BASE, *ours], [*BASE, THEIRS]).status == 0
    assert folder.records(NAME) == [*BASE, *ours]


def test_a_renumbering_that_the_other_side_made_is_adopted(folder):
    edited = {**OURS, "note": "Later."}
    result = drive(folder, [*BASE, OURS], [*BASE, edited], [*BASE, THEIRS, evidence(4, "ours")])
    assert folder.records(NAME) == [*BASE, THEIRS, evidence(4, "ours", note="Later.")]
    assert "our R-0003 is now R-0004" in result.out


def test_an_edit_never_lands_on_a_stranger_with_the_same_id(folder):
    stranger = evidence(3, "ours", key="theirs", doi=THEIRS["doi"])
    result = drive(folder, [*BASE, THEIRS], [*BASE, stranger], [*BASE, {**THEIRS, "note": "Later."}])
    assert result.status == 1
    assert all(stranger in records for records in choices(folder, NAME))


def rewritten(topic):
    return evidence(3, topic, key="theirs", doi=THEIRS["doi"])


@pytest.mark.parametrize(
    ("theirs", "status", "said"),
    [
        ([THEIRS, evidence(4)], 0, ""),
        ([{**THEIRS, "note": "Later."}], 1, "rewritten it as R-0003. If so, drop R-0004"),
        ([rewritten("diaries")], 0, "rewritten one record, as R-0003 and R-0004; withdraw one"),
    ],
    ids=["left alone", "changed", "rewritten too"],
)
def test_a_rewritten_record_is_not_called_deleted(folder, theirs, status, said):
    result = drive(folder, [*BASE, THEIRS], [*BASE, rewritten("copper")], [*BASE, *theirs])
    assert result.status == status
    assert said in result.out
    assert "deleted" not in result.out


@each_format
def test_both_sides_may_add_the_file(folder, name):
    assert drive(folder, "", [evidence(1, "ours")], [evidence(1, "theirs")], name).status == 0
    assert folder.records(name) == [evidence(1, "ours"), evidence(2, "theirs")]


@each_format
def test_a_true_conflict_is_marked_and_all_else_is_merged(folder, name):
    symbols, words = evidence(1, quote=ONE["quote"].replace("<", ">")), evidence(1, quote="Secret change")
    result = drive(folder, BASE, [symbols, TWO, OURS], [words, TWO, THEIRS], name)
    assert result.status == 1
    assert "conflict in R-0001: the two sides disagree about `quote`" in result.out
    assert choices(folder, name) == [[one, TWO, OURS, evidence(4, "theirs")] for one in (symbols, words)]


@each_format
def test_a_claim_conflict_is_marked(folder, name):
    added = evidence(3, claim_id="C-0001", claim=ONE["claim"])
    result = drive(folder, BASE, [evidence(1, claim="Reworded."), TWO], [*BASE, added], name)
    assert (result.status, "`claim-conflict`" in result.out) == (1, True)
    assert choices(folder, name) == [
        [evidence(1, claim="Reworded."), TWO, {**added, "claim": "Reworded."}],
        [*BASE, added],
    ]


def test_either_rewording_of_a_claim_reaches_a_record_that_one_side_added(folder):
    ours = [evidence(1, claim="Ours."), TWO, evidence(3, claim_id="C-0001", claim="Ours.")]
    assert drive(folder, BASE, ours, [evidence(1, claim="Theirs."), TWO]).status == 1
    assert [records[2]["claim"] for records in choices(folder, NAME)] == ["Ours.", "Theirs."]


def test_changes_that_do_not_go_together_are_a_conflict(folder):
    ours, theirs = [evidence(1, quote="Secret change"), TWO], [evidence(1, quote_focus="the plots"), TWO]
    result = drive(folder, BASE, ours, theirs)
    assert (result.status, "`quote-focus`" in result.out) == (1, True)
    assert choices(folder, NAME) == [ours, theirs]


def test_a_deletion_is_announced_and_yields_to_an_edit(folder):
    result = drive(folder, BASE, [*BASE, OURS], [ONE])
    assert (result.status, folder.records(NAME)) == (0, [ONE, OURS])
    assert "the incoming side deleted R-0002 (supports)" in result.out
    assert drive(folder, BASE, [ONE, evidence(2, note="Kept.")], [ONE]).status == 1
    assert choices(folder, NAME) == [[ONE, evidence(2, note="Kept.")], [ONE]]


def test_exports_merge_too(folder):
    one, two, ours, theirs = ({**one, "quote": "…"} for one in (*BASE, OURS, THEIRS))
    head = header(level="masked", max_words=None)
    assert drive(folder, [one, two], [one, two, ours], [two, theirs], head=head).status == 0
    assert [one["id"] for one in folder.records(NAME)] == ["R-0002", "R-0003", "R-0004"]
    assert folder.rules() == []


def test_yaml_comments_of_both_sides_survive(folder):
    base = dump("yaml", BASE).replace("- id: R-0002", "# outdated\n- id: R-0002")
    ours = base.replace("key: t1", "key: t1  # ours") + dump("yaml", [OURS], False)
    added = dump("yaml", [{**THEIRS, "note": "No # comment"}], False)
    added = "# from the review\n" + added.replace("page: 4", "page: 4  # check the page")
    theirs = "# top\n" + base.replace("# outdated", "# current") + added + "# end\n"
    assert drive(folder, base, ours, theirs, "evidence.yaml").status == 0
    text = folder.read("evidence.yaml")
    assert text.startswith("# top\nledger:")
    assert text.endswith("\n# end\n")
    for kept in (
        "t1  # ours\n",
        "# current\n- id: R-0002",
        "# from the review\n- id: R-0004",
        "4  # check the page",
    ):
        assert kept in text
    assert (text.count("#"), "outdated" in text) == (7, False)


def test_a_comment_needs_no_space_before_it_and_a_quoted_key_holds_none(folder):
    base = dump("yaml", BASE)
    theirs = base + dump("yaml", [THEIRS], False) + '  "x-plot #2": "wet"# so far\n'
    assert drive(folder, base, base + dump("yaml", [OURS], False), theirs, "evidence.yaml").status == 0
    text = folder.read("evidence.yaml")
    assert (text.count("#"), "# so far" in text) == (2, True)


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_our_encoding_and_line_ends_stay(folder, codec):
    def saved(records):
        return dump("json", records).replace("\n", "\r\n").encode(codec)

    drive(folder, BASE, saved([*BASE, OURS]), [*BASE, THEIRS], "evidence.json")
    assert (folder.path / "evidence.json").read_bytes() == saved([*BASE, OURS, evidence(4, "theirs")])


@pytest.mark.parametrize("codec", ["utf-8", "utf-16"])
@pytest.mark.parametrize("junk", ['{"id": "R-00\n', "42\n"])
def test_a_failure_keeps_both_sides_and_fails(folder, codec, junk):
    texts = dump("jsonl", BASE), dump("jsonl", [*BASE, OURS]), dump("jsonl", [*BASE, THEIRS]) + junk
    result = drive(folder, *(text.encode(codec) for text in texts))
    text = (folder.path / NAME).read_bytes().decode(codec)
    assert (result.status, "cannot merge by record: the incoming version" in result.out) == (1, True)
    assert (choose(text, "ours"), choose(text, "theirs")) == texts[1:]


def test_other_files_get_the_text_merge(folder):
    result = drive(folder, "a: 1\nb: 2\nc: 3\n", "a: 0\nb: 2\nc: 3\n", "a: 1\nb: 2\nc: 0\n", "other.yaml")
    assert (result.status, folder.read("other.yaml")) == (0, "a: 0\nb: 2\nc: 0\n")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_without_a_path_the_content_tells_the_format(folder, suffix):
    for name, records in (("O", BASE), ("A", [*BASE, OURS]), ("B", [*BASE, THEIRS])):
        folder.write(name, dump(suffix, records))
    assert folder.run("merge", "O", "A", "B").status == 0
    assert folder.read("A") == dump(suffix, [*BASE, OURS, evidence(4, "theirs")])


@pytest.mark.parametrize("arguments", [["O"], ["O", "A", "B"], ["O", "A", "B", "x", "y"], []])
def test_bad_usage_exits_with_2(folder, arguments):
    assert folder.run("merge", *arguments).status == 2
