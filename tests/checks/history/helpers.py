from hashlib import sha256

from tests.support import dump, record

NAME = "evidence.jsonl"
RULES = ("record-deleted", "evidence-rewritten")


def evidence(number, topic=None, **changes):
    """A record that differs from those on other topics, as real ones do."""
    topic = topic or f"t{number}"
    word = sha256(topic.encode()).hexdigest()[:10]
    fields = {
        "claim": f"Claim on {topic}.",
        "anchor": {"exact": f"words on {topic}"},
        "key": topic,
        "doi": f"10.1234/{topic}",
        "quote": f"Secret {word} fell to <200 in {word} of the plots",
        "justification": f"It measures {topic}.",
    }
    return record(number, **fields | changes)


def history(project, *arguments, since="HEAD"):
    report = project.lint("--since", since, "--select", ",".join(RULES), *arguments)
    assert "Secret" not in str(report)
    return report


def found(project, *arguments, since="HEAD"):
    """Each finding as rule, severity, record and field. Nothing may be left unchecked."""
    report = history(project, *arguments, since=since)
    assert report["not_checked"] == []
    return [(one["rule"], one["severity"], one["record"], one["field"]) for one in report["findings"]]


def diverge(repo, base, ours, theirs, name=NAME, head=None):
    """Commit `theirs` on the branch `side` and `ours` on main. Each is records, or a file's content."""

    def commit(content):
        repo.ledger(name, content, head) if isinstance(content, list) else repo.write(name, content)
        repo.commit()

    commit(base)
    repo.git("checkout", "-qb", "side")
    commit(theirs)
    repo.git("checkout", "-q", "main")
    commit(ours)


def drive(folder, base, ours, theirs, name=NAME, head=None):
    """Call the command as git does, and leave the result in `name`."""
    for file, content in (("O", base), ("A", ours), ("B", theirs)):
        folder.write(
            file, dump(name.rpartition(".")[2], content, head) if isinstance(content, list) else content
        )
    result = folder.run("merge", "O", "A", "B", "7", name)
    (folder.path / "A").replace(folder.path / name)
    for file in "OB":
        (folder.path / file).unlink()
    assert "Secret" not in result.out + result.err
    return result


def choose(text, side):
    """Settle every conflict for one side, as an editor's button does."""
    kept, part = [], None
    for line in text.splitlines(keepends=True):
        if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
            part = {"<": "ours", "=": "theirs", ">": None}[line[0]]
        elif part in (None, side):
            kept.append(line)
    return "".join(kept)


def numbering(records):
    return {one["key"]: (one["id"], one["claim_id"]) for one in records}
