"""The summary and each kind of embedded copy tell the states that the lint tells."""

import html
import re

import pytest

from tests.cli.support import replace_in
from tests.output.embed.papers import FORMATS, annotations, evidence_in, paper
from tests.output.embed.test_html import marks
from tests.output.embed.test_word import commented
from tests.output.papers import LEDGER, SENTENCES, add, other_quote, quote, started
from tests.server.client import connect
from tests.support import header, record

KINDS = ("summary", *FORMATS)
every_kind = pytest.mark.parametrize("kind", KINDS)
AGENT = ("--by", "Scribe", "--model", "model-1")


def rendered(folder, format):
    text = re.sub(r"\[@.*?\]", "(Ito 2020)", folder.read("paper.md").rpartition("---")[2])
    return folder.write(f"rendered.{format}", paper(format, " ".join(text.split()))).name


def copy_of(folder, format, *options, ledger=LEDGER):
    done = folder.run("embed", ledger, rendered(folder, format), f"copy.{format}", "--force", *options)
    assert done.status == 0, done.err
    return folder.path / f"copy.{format}"


def said(folder, kind, *options, ledger=LEDGER):
    """All the words that the page or copy adds."""
    if kind == "summary":
        done = folder.run("summary", ledger, "out.html", "--force", *options)
        assert done.status == 0, done.err
        text = folder.read("out.html").partition("<body>")[2]
    else:
        text = evidence_in(copy_of(folder, kind, *options, ledger=ledger))
    if kind in ("summary", "html"):
        text = html.unescape(re.sub("<[^>]*>", "", text.partition("<script")[0]))
    return " ".join(text.split())


def counted_by_the_lint(folder, *arguments):
    return re.search(r"\d+ citations?: [^;]*?(?=;|\.$)", folder.run(*arguments).out.splitlines()[-1])[0]


def with_every_state(folder):
    started(folder, recorded=["ash", "beech"])
    replace_in(folder, "paper.md", "Winter grazing", "It is false that winter grazing")
    folder.write("paper.md", folder.read("paper.md") + "\nVoles eat tubers [@yew].\n\nA fen is wet [@yew].\n")
    add(
        folder,
        "yew",
        anchor={"exact": "A fen is wet"},
        quote=None,
        contestable=False,
        contestable_reason="So.",
    )
    folder.run("unsupported", "cedar", "--note", "It is about hay.", *AGENT)
    return folder


@pytest.mark.slow
@every_kind
def test_the_states_are_counted_and_each_unsettled_sentence_is_named(folder, kind):
    shown = said(with_every_state(folder), kind, "--level", "masked")
    line = "5 citations: 1 backed, 1 vouched for, 1 disputed, 2 open"
    assert line in shown and line == counted_by_the_lint(folder)
    for sentence, reason in [
        (
            f"{SENTENCES['cedar']} [cedar].",
            "Scribe (AI agent, model-1) looked, and reported it as unsupported",
        ),
        ("wet years [beech].", "the sentence has changed since it was backed; “It is false that” came in"),
        ("Voles eat tubers [yew].", "no record covers it"),
    ]:
        assert re.search(rf"{re.escape(sentence)} [^\[]{{,40}}{re.escape(reason)}", shown)
    assert len(re.findall(r"Backed\W+Supports", shown)) == 1
    assert len(re.findall("(?<!1 )Supports", shown)) == 1


@pytest.mark.slow
@every_kind
@pytest.mark.parametrize("level", ["full", "masked", "locator"])
def test_only_a_full_page_has_the_note_on_an_unsupported_citation(folder, kind, level):
    assert ("about hay" in said(with_every_state(folder), kind, "--level", level)) == (level == "full")


@pytest.mark.slow
@every_kind
def test_a_paper_that_is_all_backed_names_no_sentence(folder, kind):
    shown = said(started(folder), kind)
    assert "3 citations: 3 backed." in shown
    assert not re.search("Reason:|Disputed and open| is open| is disputed", shown)


@pytest.mark.slow
@every_kind
def test_claims_that_are_not_contestable_are_vouched_for_and_support_nothing(folder, kind):
    started(folder, recorded=[])
    for key in SENTENCES:
        add(folder, key, quote=None, contestable=False, contestable_reason="Well known.")
    shown = said(folder, kind)
    assert "3 citations: 3 vouched for." in shown and "Supports" not in shown
    assert shown.count("Reason: the claim is marked as common ground.") == 3


@pytest.mark.slow
@every_kind
def test_a_quote_that_a_person_read_is_vouched_for(folder, kind):
    started(folder, with_sources=["ash", "beech"])
    assert "nobody has confirmed the quote" in said(folder, kind)
    folder.run("source", "confirm", "--by-hand", "R-0003", "--by", "Ida Reader")
    shown = said(folder, kind)
    assert "2 backed, 1 vouched for." in shown and "Quote vouched for by a person" in shown
    assert "Ida Reader read the quote in the source" in shown


@every_kind
def test_a_record_does_not_support_a_citation_that_was_reported(folder, kind):
    started(folder, recorded=["ash"]).run("unsupported", "ash", "--note", "It is about hay.", "--by", "Ida")
    shown = said(folder, kind)
    assert "Reason: Ida looked, and reported it as unsupported." in shown and "Supports" not in shown


def test_a_sound_record_names_the_one_that_spoils_its_citation(folder):
    add(started(folder, recorded=["ash"]), "ash", quote=other_quote("ash"))
    replace_in(folder, "sources/ash.txt", other_quote("ash"), "")
    shown = said(folder, "summary")
    assert "Reason: in R-0002, the source does not have the quote" in shown and "Supports" not in shown


@pytest.mark.slow
def test_a_backed_record_tells_of_another_citation_in_its_sentence(folder):
    replace_in(started(folder), "paper.md", "[@ash]", "[@ash; @yew]")
    assert "Reason: the sentence's citation of Yew (2020) is open." in said(folder, "summary")
    assert 'class="el-claim el-open" data-claim="C-0001"' in copy_of(folder, "html").read_text("utf-8")


def test_contrary_evidence_is_never_called_backed(folder):
    add(started(folder, recorded=["ash"]), "ash", quote=other_quote("ash"), relation="contrasts")
    add(folder, "beech", relation="contrasts")
    cards = said(folder, "summary").partition("Claims and their evidence")[2]
    assert "Contrary evidence R-0002" in cards and "Disputed offered as contrary evidence R-0003" in cards


@pytest.mark.slow
@every_kind
def test_an_agents_rewrite_does_not_stand_under_the_persons_name(folder, kind):
    replace_in(started(folder), "paper.md", "halves", "reduces")
    folder.run("update", "R-0003", "anchor.exact=the seed set", "--by", "Ida")
    folder.run("update", "R-0001", f"quote={other_quote('ash')}", *AGENT)
    folder.run("export", LEDGER, "public.jsonl", "--level", "locator")
    for ledger in (LEDGER, "public.jsonl"):
        shown = said(folder, kind, "--level", "locator", ledger=ledger)
        assert shown.count("Quote changed by: Scribe (AI agent, model-1)") == 1
        assert shown.count("Changed sentence accepted by: Ida ·") == 1
        assert kind != "summary" or "An AI agent recorded or changed 1 of 3." in shown


@pytest.mark.slow
def test_after_a_harmless_edit_the_sentence_is_shown_and_found_as_it_now_reads(folder):
    replace_in(started(folder), "paper.md", "hybridise", "hybridize")
    now = SENTENCES["ash"].replace("hybridise", "hybridize")
    assert f"Backed Supports R-0001 In the paper {now} [ash]." in said(folder, "summary")
    assert marks(copy_of(folder, "html").read_text("utf-8"))[0] == now
    assert now in commented(copy_of(folder, "docx")).values()
    assert annotations(copy_of(folder, "pdf"))[1][1]["/Contents"].startswith("Backed\n")
    with connect() as agent:
        for work in ("paper.md", "rendered.html", "rendered.pdf"):
            assert agent.call("check_ledger", path=LEDGER, work=work)["anchors"]["not_found"] == []
        replace_in(folder, "rendered.html", "hybridize", "grow")
        assert agent.call("check_ledger", path=LEDGER, work="rendered.html")["anchors"]["not_found"] == [
            "R-0001"
        ]
        replace_in(folder, "paper.md", "hybridize", "never hybridize")
        assert agent.call("check_ledger", path=LEDGER, work="paper.md")["anchors"]["not_found"] == ["R-0001"]


@pytest.mark.parametrize("spelling", ["hybridise", "hybridize"])
def test_the_note_does_not_go_to_another_sentence_with_the_anchors_words(folder, spelling):
    replace_in(started(folder), "paper.md", "hybridise", spelling)
    replace_in(folder, "paper.md", "Marsh", "We doubt that these orchids hybridise freely.\n\nMarsh")
    page = copy_of(folder, "html").read_text("utf-8")
    assert (
        "We doubt that these orchids hybridise freely. " in page and f"orchids {spelling}" in marks(page)[0]
    )


@pytest.mark.slow
@pytest.mark.parametrize("change", ["never brings flowering forward", "holds flowering back"])
def test_a_changed_sentence_gets_a_note_that_says_so(folder, change):
    replace_in(started(folder), "paper.md", "brings flowering forward", change)
    note = annotations(copy_of(folder, "pdf"))[2][1]["/Contents"]
    assert note.startswith("Open\n") and "Reason: the sentence has changed" in note


@pytest.mark.slow
def test_each_state_has_its_own_colour_and_sign(folder):
    page = html.unescape(copy_of(with_every_state(folder), "html").read_text("utf-8"))
    links = re.findall(r'<sup class="el-ref el-(\w+)"><a [^>]*>(.*?)</a>', page.replace("\xa0", " "))
    expected = ["E1 ✓", "E2 ? open", "✕ disputed", "? open", "E3 ✎"]
    assert links == list(zip(["good", "open", "bad", "open", "vouched"], expected, strict=True))
    notes = [one for _, one in annotations(copy_of(folder, "pdf"))[1:]]
    colours = {(one["/Contents"].split()[0], tuple(one["/C"])) for one in notes}
    assert {word for word, _ in colours} == {"Backed", "Vouched", "Disputed", "Open"}
    assert len(colours) == len({colour for _, colour in colours}) == 4
    assert "Voles eat tubers" in commented(copy_of(folder, "docx")).values()


def test_a_claims_second_sentence_is_marked_if_it_has_changed(folder):
    started(folder, recorded=["ash"])
    add(folder, "beech", claim_id="C-0001", claim="What ash found.")
    replace_in(folder, "paper.md", "in wet years", "in dry years")
    assert (
        "Winter grazing brings flowering forward in dry years" in commented(copy_of(folder, "docx")).values()
    )


@pytest.mark.slow
def test_the_tools_count_only_claims_and_the_command_names_a_sentence_that_the_paper_lacks(folder):
    name = rendered(with_every_state(folder), "html")
    with connect() as agent:
        done = agent.call("embed_ledger", path=LEDGER, work=name, out="copy.html")
    assert (done["claims"], done["located"], done["not_located"], done["overlapping"]) == (3, 3, [], {})
    replace_in(folder, name, "Voles eat tubers", "Other words")
    assert "so only listed: paper.md:11." in folder.run("embed", LEDGER, name, "other.html").out
    assert "could not be marked here" in folder.read("other.html")


@pytest.mark.slow
@every_kind
def test_a_sentence_that_repeats_a_quote_is_marked_but_not_shown(folder, kind):
    started(folder)
    replace_in(folder, "paper.md", "seed set of the meadow", f"seed set, for {quote('cedar')[:-1].lower()}")
    shown = said(folder, kind, "--level", "locator")
    assert "wardens" not in shown and "Left out, because it repeats a quote" in shown
    assert "2 backed, 1 open" in shown and "could not be marked" not in shown


@pytest.mark.slow
@every_kind
def test_an_export_tells_the_same_without_its_original_and_the_sources(folder, kind):
    with_every_state(folder).run("export", LEDGER, "public.jsonl", "--level", "locator")
    line = counted_by_the_lint(folder)
    for file in (folder.path / LEDGER, *(folder.path / "sources").iterdir()):
        file.unlink()
    assert line in said(folder, kind, ledger="public.jsonl")


@pytest.mark.slow
def test_a_private_record_that_is_not_exported_yet_is_open(repo):
    repo.write("ledger-lint.toml", f'private = ["{LEDGER}"]\n')
    repo.write(".gitignore", f"{LEDGER}\nsources/\n")
    started(repo, recorded=["ash", "beech"]).run("export", LEDGER, "public.jsonl", "--level", "locator")
    exported = repo.read("public.jsonl")
    add(repo, "cedar")
    repo.write("public.jsonl", exported)
    replace_in(repo, "paper.md", "brings flowering forward", "holds flowering back")
    shown = said(repo, "summary", "--level", "masked")
    assert counted_by_the_lint(repo) in shown and "“brings” became “holds”" in shown
    assert "Open offered as support R-0003 Reason: its record is not in the export yet." in shown


@pytest.mark.slow
@every_kind
def test_a_bare_ledger_backs_nothing(folder, kind):
    shown = said(started(folder, with_sources=[]), kind)
    assert "3 citations: 3 open." in shown and "Supports" not in shown
    assert "Not checked: 3 records against their sources" in shown


@pytest.mark.slow
@every_kind
def test_without_a_manuscript_the_records_are_counted(folder, kind):
    started(folder, with_sources=["ash", "beech"]).run("update", "--header", "--remove", "work.location")
    shown = said(folder, kind)
    assert (
        "3 records: 2 backed, 1 open. They were not checked against the citations of a manuscript." in shown
    )
    assert re.search(r"What cedar found\. [^.]{,40}nobody has confirmed the quote", shown)


def test_records_with_one_id_keep_their_own_states(folder):
    records = [
        record(key="ash", quote=quote("ash")),
        record(key="ash", quote="Nobody wrote these words, ever"),
    ]
    started(folder, recorded=[]).ledger(LEDGER, records, header())
    assert "2 records: 1 backed, 1 disputed." in said(folder, "summary")
