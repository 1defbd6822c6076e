import json
import shlex

import pytest

from ledger_lint import quote_hash
from tests.ai_evidence.objects import HASH, changed, digest, evidence, key, save, selecting, signed, trust
from tests.server.client import connect
from tests.support import AGENT, QUOTE, ROOT, SUFFIXES, header, record

GIVEN = ("--by", "An author", "--claim-type", "empirical", "--justification", "The engine cited it.")
ROLES = ("supporting", "contradicting", "partial", "background")
URIS = (
    "https://doi.org/10.1234/a%3C1%3E",
    "https://example.org/a%20b?c=d#e",
    "urn:isbn:9780306406157",
    "kb://graph/node/7",
)


def import_(folder, *more, ledger="ledger.jsonl", file="answer.json"):
    return folder.run("import", file, ledger, *GIVEN, "--title", "An answer", *more)


def imported(folder, value, *more):
    save(folder, value)
    result = import_(folder, *more)
    assert result.status == 0, result
    return folder.records("ledger.jsonl")


def export(folder, *more, ledger="ledger.jsonl", out="out.json"):
    return folder.run("export", ledger, out, "--to", "ai-evidence", "--level", "full", *more)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_objects_survive_a_round_trip(folder, suffix):
    objects = [
        evidence(number, f" −{number} “said”:\r\n{QUOTE}\n"[:-1], synthesis_role=role, source__uri=uri)
        for number, (role, uri) in enumerate(zip(ROLES, URIS, strict=True))
    ]
    objects = [changed(one, **{HASH: digest(one["span"]["exact_text"].replace("\r", ""))}) for one in objects]
    objects[0]["span"]["surrounding_context"] = f"Before, {objects[0]['span']['exact_text']}. After"
    save(folder, objects)
    ledger = f"ledger.{suffix}"
    assert import_(folder, "--retrieved-via", "pdf", ledger=ledger).status == 0
    relations = [one["relation"] for one in folder.records(ledger)]
    assert relations == ["supports", "contrasts", "partially_supports", "background"]
    assert export(folder, ledger=ledger, out=f"out.{suffix}").status == 0
    assert folder.rules() == []
    for before, after in zip(objects, folder.records(f"out.{suffix}"), strict=True):
        assert after["source"]["uri"] == before["source"]["uri"]
        for field in ("claim_text", "span", "synthesis_role", "verification"):
            assert after[field] == before[field]


def test_records_survive_a_round_trip(folder):
    records = [
        record(1, doi="10.1002/(SICI)1<3>;2-#"),
        record(2, key="b", doi=None, url="https://example.org/page?q=1", relation="contrasts"),
        record(3, key="c", doi=None, isbn="978-0-306-40615-7", relation="partially_supports", note="Mine"),
    ]
    folder.ledger("first.jsonl", records, head=False)
    assert export(folder, ledger="first.jsonl", out="answer.json").status == 0
    assert import_(folder, "--retrieved-via", "pdf").status == 0
    for before, after in zip(records, folder.records("ledger.jsonl"), strict=True):
        for field in ("claim", "doi", "url", "isbn", "quote", "quote_hash", "relation", "note"):
            assert after.get(field) == before.get(field)
    assert folder.rules() == []


def test_what_an_import_writes_and_says(folder):
    save(folder, evidence(notes="Seen twice", source__title="Orchids"))
    result = import_(folder, "--model", "model-1")
    (stored,) = folder.records("ledger.jsonl")
    assert stored["provenance"].pop("date")
    assert stored == record(
        anchor={"exact": "Grazing brings flowering forward."},
        key="orchids",
        doi=None,
        url="https://example.org/papers/orchids.txt",
        locator={"section": "line_range: 3-3"},
        quote_hash=quote_hash(QUOTE),
        justification="The engine cited it.",
        note="Seen twice",
        retrieved_via="web",
        provenance={"by_type": "agent", "by": "An author", "model": "model-1"},
    )
    assert result.out == (
        "Left out, having no place there: evidence_id (1), source.type (1), source.fetched_at (1), "
        "source.title (1), retrieval.method (1), retrieval.confidence (1), retrieval.rank (1).\n"
        "Derived, not being recorded as such: retrieved_via (`web`, from the source's address).\n"
        "Wrote 1 record to ledger.jsonl.\n"
    )


def test_claims_and_keys_are_shared_with_each_other_and_the_ledger(folder):
    folder.ledger("ledger.jsonl", [record(7, importance="critical", claim_type="method")])
    objects = [
        evidence(1, "One", source__uri="http://dx.doi.org/10.1234/ORCHIDS"),
        evidence(2, "Two", claim_text="Another claim."),
        evidence(3, "Three", claim_text="Another claim.", source__uri="https://example.com/orchids"),
    ]
    assert [(one["claim_id"], one["claim_type"], one["key"]) for one in imported(folder, objects)[1:]] == [
        ("C-0007", "method", "orchids2020"),
        ("C-0008", "empirical", "orchids"),
        ("C-0008", "empirical", "orchids-2"),
    ]
    assert folder.rules() == []


def test_importing_twice_adds_nothing_even_after_a_withdrawal(folder):
    objects = [evidence(1), evidence(2), evidence(3, "<200"), evidence(4, ">200")]
    objects.append(evidence(5, "Unseen", span__exact_text=None))
    assert len(imported(folder, objects, "--contestable-reason", "Textbook fact")) == 4
    assert folder.run("withdraw", "ledger.jsonl", "R-0001", "--reason", "Wrong").status == 0
    before = folder.read("ledger.jsonl")
    result = folder.run("import", "answer.json", "ledger.jsonl", "--by", "Another", "--format", "json")
    assert (result.status, result.json["written"], len(result.json["already_present"])) == (0, [], 5)
    assert folder.read("ledger.jsonl") == before


def test_a_text_quote_stays_out_of_the_locator(folder):
    (stored,) = imported(folder, selecting("text_quote", QUOTE, span__exact_text=None))
    assert (stored["locator"], stored["quote"]) == ({"section": "text_quote"}, QUOTE)
    assert folder.run("export", "ledger.jsonl", "public.jsonl", "--level", "locator").status == 0


def test_recall_is_memory_both_ways(folder):
    (stored,) = imported(folder, evidence(retrieval__method="model_recall"), "--retrieved-via", "pdf")
    assert stored["retrieved_via"] == "memory"
    export(folder)
    assert folder.records("out.json")[0]["retrieval"] == {"method": "model_recall"}


def test_nothing_is_invented(folder):
    save(folder, evidence(source__uri="kb://graph/7"))
    result = folder.run("import", "answer.json", "ledger.jsonl", "--by", "A", "--title", "T")
    assert result.status == 1
    assert all(option in result.err for option in ("--claim-type", "--justification", "--retrieved-via"))
    assert not (folder.path / "ledger.jsonl").exists()


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (evidence(2, "Other", span__exact_text=None), "--contestable-reason"),
        (selecting("text_quote", "A part", "Whole", evidence_id="ev-2", span__exact_text=None), "exact_text"),
        (evidence(2, "Other", **{HASH: digest("x")}), "[hash-mismatch]"),
        (evidence(2, source=None), "`source` is missing"),
        (evidence(2, claim_text=" "), "blank"),
        (changed(signed(evidence(2, "Other")), notes="Added"), "[bad-signature]"),
    ],
)
def test_an_object_is_refused_with_its_reason_and_the_rest_are_added(folder, bad, reason):
    trust(folder, key("ES256"))
    save(folder, [evidence(1), bad])
    result = import_(folder, "--format", "json")
    (refusal,) = result.json["refused"]
    assert (result.status, result.json["written"], refusal["id"]) == (1, ["R-0001"], "ev-2")
    assert reason in refusal["reason"]


def test_a_quote_that_its_source_lacks_is_not_imported_unasked(folder):
    folder.write(
        "sources/orchids.txt", "The fenced plots were mown twice in every summer of the study.\n" * 40
    )
    save(folder, evidence())
    assert "quote-not-found" in import_(folder).err
    assert not (folder.path / "ledger.jsonl").exists()
    save(
        folder,
        [evidence(), evidence(2, text="The fenced plots were mown twice", claim_text="They were mown.")],
    )
    reply = import_(folder, "--format", "json").json
    ((id, reason),) = (refusal.values() for refusal in reply["refused"])
    assert (reply["written"], id, reason[:12]) == (["R-0001"], "ev-1", "The quote is")
    assert folder.records("ledger.jsonl")[0]["claim_id"] == "C-0001"
    assert import_(folder, "--skip-source-check").status == 0


def test_an_unchecked_signature_is_mentioned(folder):
    save(folder, signed(evidence()))
    assert "1 signature not checked" in import_(folder).out


def test_wrong_files_are_named_and_left_alone(folder):
    save(folder, evidence())
    folder.ledger("ledger.jsonl", [record()])
    folder.ledger("public.jsonl", [], header(level="locator"))
    folder.write("cut.json", json.dumps(evidence())[:-1])
    folder.write("stump.json", "{")
    assert "name the evidence first" in import_(folder, file="ledger.jsonl", ledger="answer.json").err
    assert "not an evidence ledger" in import_(folder, ledger="answer.json").err
    assert "locator export" in import_(folder, ledger="public.jsonl").err
    assert "cut off" in import_(folder, file="cut.json").err
    assert "AI Evidence" in import_(folder, file="stump.json").err
    assert "no such file" in import_(folder, file="absent.json").err
    assert "--title" in folder.run("import", "answer.json", "new.jsonl", *GIVEN).err
    assert "not an evidence ledger" in export(folder, ledger="answer.json").err
    assert "private original" in export(folder, "--level", "locator", ledger="public.jsonl").err
    assert json.loads(folder.read("answer.json")) == evidence()


def test_an_export_names_what_it_cannot_carry(folder):
    records = [
        record(1, doi=None, url="https://example.org/Müller[1]%"),
        record(2, relation="method"),
        record(3, doi=None, no_identifier_reason="A letter"),
        record(4, quote=None, contestable=False, contestable_reason="Common ground"),
        record(5, withdrawn="Wrong"),
        record(6, provenance={"by_type": "human", "by": "A", "date": "2026-02-30"}),
        record(7, claim=None),
    ]
    folder.ledger("ledger.jsonl", records)
    result = export(folder)
    assert result.status == 1
    assert [one["source"]["uri"] for one in folder.records("out.json")] == [
        "https://example.org/M%C3%BCller%5B1%5D%25"
    ]
    for text in (
        "R-0002: No `synthesis_role`",
        "R-0003: An object needs a URI",
        "locator.page (1)",
        "5 refused",
        "source.fetched_at (the day on which the record was written",
    ):
        assert text in result.out + result.err
    assert folder.rules("out.json") == []
    assert export(folder, "--include-withdrawn", out="more.json").status == 2


@pytest.mark.parametrize("level", ["masked", "locator"])
def test_a_public_export_has_the_hash_and_no_source_text(folder, level):
    folder.ledger("ledger.jsonl", [record(quote_prefix="Notably,")])
    folder.write("ledger-lint.toml", 'public = ["out.json"]')
    assert "public-quote" in export(folder).err
    assert export(folder, "--level", level).status == 0
    (written,) = folder.records("out.json")
    assert (written["span"], written["verification"]) == (
        {"selector_type": "none"},
        {"content_hash": digest(QUOTE)},
    )
    assert folder.rules() == []
    assert folder.run("export", "ledger.jsonl", "out.json", "--to", "ai-evidence", "--force").status == 0
    assert folder.records("out.json") == [written]
    assert "1 already there" in import_(folder, file="out.json").out


@pytest.mark.parametrize(
    ("changes", "rule"),
    [({"note": QUOTE[:40]}, "copied-source-text"), ({"quote_hash": quote_hash("Other")}, "hash-mismatch")],
)
def test_an_export_is_vetted_first(folder, changes, rule):
    folder.ledger("ledger.jsonl", [record(**changes)])
    result = export(folder, "--level", "locator")
    assert result.status == 1
    assert rule in result.err
    assert not (folder.path / "out.json").exists()


def test_force_replaces_only_an_earlier_export(folder):
    folder.ledger("ledger.jsonl", [record(1), record(2)])
    save(folder, [evidence()])
    assert export(folder).status == 0
    folder.ledger("ledger.jsonl", [record(1), record(2, withdrawn="Wrong")])
    assert export(folder).status == 1
    result = export(folder, "--force")
    assert result.status == 0
    assert "also had R-0002" in result.out + result.err
    for other in ("answer.json", "ledger.jsonl"):
        assert "not an earlier export" in export(folder, "--force", out=other).err


@pytest.mark.slow
def test_over_mcp(folder):
    save(folder, {"evidence": [evidence()]})
    with connect(root=folder.path) as agent:
        arguments = {"path": "ledger.jsonl", "file": "answer.json", "provenance": AGENT, "title": "T"}
        assert "justification" in agent.refusal("import_evidence", **arguments)
        arguments |= {"claim_type": "empirical", "justification": "It compares both."}
        assert "outside" in agent.refusal("import_evidence", **arguments | {"file": "../answer.json"})
        reply = agent.call("import_evidence", **arguments)
        assert (reply["written"], list(reply["derived"])) == (["R-0001"], ["retrieved_via"])
        assert agent.call("import_evidence", **arguments)["already_present"] == ["ev-1"]
        reply = agent.call("export_evidence", path="ledger.jsonl", out="out.jsonl", level="locator")
        assert (reply["written"], reply["left_out"]["quote"]) == (["R-0001"], 1)
        assert "already exists" in agent.refusal("export_evidence", path="ledger.jsonl", out="out.jsonl")
    assert folder.rules() == []


def test_the_manuals_commands(folder):
    save(folder, evidence())
    shown = (ROOT / "docs/ai-evidence.md").read_text("utf-8").replace("\\\n", "")
    commands = [shlex.split(line)[2:] for line in shown.split("\n") if line.startswith("$ ledger-lint")]
    assert [folder.run(*words).status for words in commands] == [0, 0, 0]
    assert folder.records("objects.json")[0]["span"] == evidence()["span"]
