"""Quotes in Word files, PDFs, archives and messages, and files that are private by their kind."""

import gzip
import io
import json
import tarfile
import zipfile

import pytest

from ledger_lint.checks.publication import unpacking
from tests import pdfs
from tests.papers_in_git import (
    EXPORT,
    PRIVATE,
    PRIVATE_SETTINGS,
    QUOTES,
    SETTINGS,
    added,
    backing,
    clone,
    head,
    private_paper,
    write_paper,
)
from tests.released.stored import unpack

RULE = "private-text-tracked"
ASH = QUOTES["ash"]
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


@pytest.fixture
def paper(repo):
    return private_paper(repo)


def zipped(members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w:gz") as archive:
        for name, data in members.items():
            (member := tarfile.TarInfo(name)).size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()


def word(text, part="document", tag="t"):
    runs = "".join(f"<w:r><w:{tag}>{piece}</w:{tag}></w:r>" for piece in (text[:30], text[30:]))
    return zipped(
        {"[Content_Types].xml": "<Types/>", f"word/{part}.xml": f"<w:p>{runs}</w:p>", "a.png": PICTURE}
    )


def pdf(text):
    return pdfs.document([pdfs.column(text, width=40)])


def judged(paper, files):
    """The files that are refused, and the reasons for what was not checked."""
    for name, content in files.items():
        paper.write(name, content)
    paper.git("add", "-A")
    report = paper.lint("--staged", "--since", "HEAD", "--select", RULE)
    return [one["path"] for one in report["findings"]], [one["reason"] for one in report["not_checked"]]


def containers(text):
    return {
        "a.docx": word(text),
        "b.docx": word(text, "comments"),
        "c.pdf": pdf(text),
        "d.zip": zipped({"a.png": PICTURE, "b.txt": text}),
        "e.gz": gzip.compress(text.encode()),
        "f.tar.gz": tarred({"a.zip": zipped({"a.docx": word(text)})}),
        "g": zipped({"a.pdf": pdf(text)}),
    }


@pytest.mark.slow
def test_a_quote_is_found_in_each_kind_of_file(paper):
    assert judged(paper, containers(ASH)) == (list(containers(ASH)), [])


@pytest.mark.slow
def test_what_the_paper_quotes_openly_passes_in_each(paper):
    write_paper(paper, "ash", "birch", more=f'They say "{ASH}".\n')
    assert judged(paper, containers(f"They say {ASH}."))[0] == []


def test_without_the_ledger_a_paragraph_is_found_by_its_hash(paper):
    paper.write("a.docx", word(ASH))
    paper.write("b.zip", zipped({"a.jsonl": paper.read(PRIVATE)}))
    paper.commit()
    findings = paper.lint(clone(paper).path, "--since", "HEAD~")["findings"]
    assert [one["path"] for one in findings] == ["a.docx", "b.zip"]


def test_the_comments_of_a_word_manuscript_are_searched(paper):
    paper.ledger(PRIVATE, [backing("ash")], head("../paper.docx"))
    members = {"[Content_Types].xml": "<Types/>", "word/document.xml": f"<w:p>{ASH}</w:p>"}
    assert judged(paper, {"paper.docx": zipped(members)})[0] == []
    members["word/comments.xml"] = f'<w:comment w:id="1" w:author="Ann"><w:p>{ASH}</w:p></w:comment>'
    assert judged(paper, {"paper.docx": zipped(members)})[0] == ["paper.docx"]


@pytest.mark.slow
def test_figures_pass_with_one_short_entry(paper):
    figures = {f"{number}.png": PICTURE + bytes([number]) for number in range(5)}
    refused, reasons = judged(paper, {**figures, "plot.pdf": pdf("Days"), "scan.pdf": pdfs.document([""])})
    assert (refused, reasons) == ([], [f"{unpacking.NO_TEXT}: 0.png, 1.png, 2.png and 3 more"])


def nested(layers):
    return zipped({"a": nested(layers - 1)}) if layers else ASH


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (nested(6), "unpacks to more"),
        (zipped({"a": "a " * 6000, "b": ASH}), "unpacks to more"),
        (tarred({"a": b"a " * 6000, "b": ASH.encode()}), "unpacks to more"),
        (zipped({"a": ASH})[:-30], "damaged"),
        (gzip.compress(ASH.encode())[:-20], "damaged"),
        (b"%PDF-1.7\n", "damaged"),
    ],
    ids=range(6),
)
def test_what_is_past_a_limit_or_damaged_is_not_checked(paper, monkeypatch, content, reason):
    monkeypatch.setattr(unpacking, "MOST_BYTES", 10_000)
    refused, reasons = judged(paper, {"a.bin": content})
    assert (refused, [reason in one for one in reasons]) == ([], [True])


def test_a_message_is_searched_with_its_commit(paper):
    paper.git("commit", "-qm", f"Check a source\n\nIt says: {ASH}.", "--allow-empty")
    paper.git("commit", "-qm", "Nine of the twelve reed beds", "--allow-empty")
    (finding,) = paper.lint("--since", "HEAD~2")["findings"]
    assert "The message of commit" in finding["message"] and "abandoned" not in str(finding)


@pytest.mark.slow
def test_private_files_are_known_without_their_quotes(paper):
    paper.write("../paper.html", "<p>Harriers leave dry reeds (Ash). Meltwater freshens fjords (Birch).</p>")
    paper.write("form.yaml", paper.run("review", PRIVATE, "--records", "--form").out.encode("utf-16"))
    paper.write("packet.json", paper.run("review", PRIVATE, "--records", "--packet").out)
    paper.run("summary", PRIVATE, "../summary.html", "--level", "full")
    paper.run("embed", PRIVATE, "../paper.html", "../embedded.html", "--level", "full")
    paper.run("summary", EXPORT, "public.html")
    paper.write("../pdfs/none.txt", "")
    assert paper.run("relink", "public.html", "../pdfs").status == 0
    paper.write("pages.zip", zipped({"summary.html": paper.read("../summary.html")}))
    paper.write("embedded.html", paper.read("../embedded.html"))
    paper.ledger(PRIVATE, [backing("elm")], head("../paper.md"))
    names = ["embedded.html", "form.yaml", "packet.json", "pages.zip", "public.private.html"]
    paper.git("add", "-f", *names)
    assert judged(paper, {})[0] == names


def test_a_form_or_packet_without_source_text_passes(paper):
    form = paper.run("review", PRIVATE, "--records", "--form").out.splitlines()
    files = {"answers.yaml": "\n".join(line for line in form if not line.startswith("  #"))}
    plain = backing("ash", quote=None, quote_hash=None, contestable=False, contestable_reason="Known.")
    paper.ledger(PRIVATE, [plain], head("../paper.md"))
    files |= {one: paper.run("review", PRIVATE, "--records", f"--{one}").out for one in ("form", "packet")}
    assert all("R-0001" in text for text in files.values()) and "do not commit" not in files["form"]
    assert judged(paper, files)[0] == []


def test_a_released_summary_and_a_renamed_source_are_known_in_ci(repo):
    project = unpack("1b58447/project", repo)
    project.write("copy.bin", (project.path / "sources/ash.pdf").read_bytes())
    project.write("summary.html", project.read("summary.html").replace('"locator">', '"full">'))
    project.commit()
    findings = project.lint(clone(project).path, "--rev", "HEAD", "--select", RULE)["findings"]
    assert [one["path"] for one in findings] == ["copy.bin", "summary.html"]


@pytest.mark.slow
def test_the_authors_own_files_pass(paper):
    write_paper(paper, "ash", "birch", more="![A map](figures/ash.pdf)\n\n![A plot](sources/plot.pdf)\n")
    report = {"path": "../fit.txt", "sha256": "0" * 64, "locator": "line 1"}
    own = backing("elm", locator=None, evidence_type="analysis_output", analysis={"report": report})
    paper.ledger(PRIVATE, [backing("ash"), own], head("../paper.md"))
    files = dict.fromkeys(
        ("paper.pdf", "figures/ash.pdf", "sources/plot.pdf", "sources/ash.pdf"), pdf("Days")
    )
    files |= {"fit.txt": QUOTES["elm"], "draft.docx": word(ASH, tag="instrText")}
    assert judged(paper, files)[0] == ["sources/ash.pdf"]


def test_a_public_ai_evidence_file_holds_no_token_and_no_quote_as_its_claim(paper):
    paper.write(SETTINGS, f'public = ["objects.json"]\n{PRIVATE_SETTINGS}')
    paper.ledger(PRIVATE, [backing("ash", url="https://example.org/a")], head("../paper.md"))
    paper.run("export", PRIVATE, "objects.json", "--to", "ai-evidence", "--level", "locator")
    rules = ("--select", "public-quote,copied-source-text")
    assert added(paper, *rules) == []
    (one,) = json.loads(paper.read("objects.json"))
    paper.write("objects.json", json.dumps([one | {"claim_text": ASH, "notes": "https://a.test/?token=x"}]))
    assert sorted(rule for rule, _ in added(paper, *rules)) == ["copied-source-text", "public-quote"]


COMMENTS = {
    "paper.md": f"Text.\n\n<!-- {ASH} -->\n",
    "paper.tex": f"\\begin{{document}}\r\nText.\r\n% {ASH[:40]}\r\n% {ASH[40:]}\r\n\\end{{document}}\r\n",
    "paper.typ": f"Text.\n\n// {ASH}\n",
}


@pytest.mark.parametrize("name", COMMENTS)
def test_a_quote_pasted_into_a_comment_of_the_manuscript_is_refused(paper, name):
    paper.ledger(PRIVATE, [backing("ash")], head(f"../{name}"))
    assert judged(paper, {name: COMMENTS[name].encode()})[0] == [name]
    paper.commit()
    [finding] = paper.lint("--since", "HEAD~", "--select", RULE)["findings"]
    assert (finding["line"], "git rm" in finding["help"]) == (3, False)


@pytest.mark.slow
def test_an_open_quotation_may_be_commented_out_but_hides_no_other_quote(paper):
    write_paper(paper, "ash", "birch", more=f'They say "{ASH}".\n')
    paper.commit()
    write_paper(paper, "ash", "birch", more=f'<!-- They say "{ASH}". -->\n')
    assert judged(paper, {})[0] == []
    paper.commit()
    assert paper.lint("--since", "HEAD~2", "--select", RULE)["findings"] == []
    assert judged(paper, {"paper.md": f"{paper.read('paper.md')}\n<!-- {QUOTES['birch']} -->"})[0] == [
        "paper.md"
    ]
