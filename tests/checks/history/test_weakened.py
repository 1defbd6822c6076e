"""`check-weakened`: a change cannot quietly excuse itself, and adopting a paper is no such change."""

import pytest

from tests.papers_in_git import (
    BASELINE,
    BIBLIOGRAPHY,
    LEDGER,
    SETTINGS,
    added,
    backing,
    head,
    staged,
    tracked_paper,
    write_ledger,
    write_paper,
)
from tests.support import header

RULE = "check-weakened"


@pytest.fixture
def paper(repo):
    return tracked_paper(repo)


def weakened(repo):
    repo.git("add", "-A")
    found = [(one["path"], one["line"]) for one in staged(repo) if one["rule"] == RULE]
    assert found == [
        (one["path"], one["line"]) for one in repo.lint("--since", "HEAD")["findings"] if one["rule"] == RULE
    ]
    return found


IGNORE = f'[ledgers."{LEDGER}"]\nwork = "paper.md"\n'
WEAKER = {
    "exclude": ('exclude = [\n"a/",\n]', '# "b/" is old\nexclude = [\n"a/",\n"b/",\n]', 4),
    "ignore": (IGNORE, IGNORE + 'ignore = { R-0001 = ["wrong-page"] }', 3),
    "lowered": ("", '[rules]\nwrong-page = "error"\nunknown-key = "warning"', 3),
    "no longer raised": ('[rules]\nwrong-page = "error"', "[rules]", 1),
    "this rule itself": ("", f'[rules]\n{RULE} = "off"', 2),
    "require": ('require = ["unknown-key"]', "\nrequire = []", 2),
    "private": ('private = ["a.jsonl"]', "", 1),
    "an exception to private": ('private = ["x/*"]', 'private = ["x/*",\n"!x/a.jsonl"]', 2),
    "allow-phrases": ("", '\nallow-phrases = ["any words"]', 2),
}


@pytest.mark.parametrize("case", WEAKER)
def test_a_weaker_setting_is_reported_at_its_line_until_it_is_committed(paper, case):
    before, after, line = WEAKER[case]
    paper.write(SETTINGS, before)
    paper.commit()
    paper.write(SETTINGS, after)
    assert weakened(paper) == [(SETTINGS, line)]
    paper.commit()
    assert weakened(paper) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('exclude = ["a/", "b/"]', '# Sorted\nexclude = ["b/"]'),
        ('[rules]\nunknown-key = "off"', '[rules]\nunknown-key = "warning"\nwrong-page = "error"'),
        ("", 'private = ["x.jsonl"]\nrequire = ["unknown-key"]\n[rules]\nwrong-page = "warning"'),
        (f'[rules]\n{RULE} = "off"', f'exclude = ["a/"]\n[rules]\n{RULE} = "off"'),
    ],
)
def test_near_misses(paper, before, after):
    paper.write(SETTINGS, before)
    paper.commit()
    paper.write(SETTINGS, after)
    assert weakened(paper) == []


def test_excluding_the_only_ledger_and_lowering_this_rule_is_still_an_error(paper):
    paper.write(SETTINGS, f'[rules]\n{RULE} = "error"')
    paper.commit()
    paper.write(SETTINGS, f'exclude = ["{LEDGER}"]\n[rules]\n{RULE} = "off"')
    paper.git("add", "-A")
    assert [(one["rule"], one["severity"]) for one in staged(paper)] == [(RULE, "error")] * 2


def test_settings_that_git_does_not_track_yet_count_in_the_work_tree(paper):
    paper.write(SETTINGS, 'exclude = ["a/"]')
    assert (paper.rules("--since", "HEAD"), paper.rules(), staged(paper)) == ([RULE], [], [])


@pytest.mark.slow
@pytest.mark.parametrize("has_baseline", [True, False])
def test_a_baseline_that_grows(paper, has_baseline):
    if has_baseline:
        paper.run("--update-baseline")
        paper.commit()
    write_paper(paper, "ash", "birch", "cedar")
    paper.run("--update-baseline")
    assert weakened(paper) == [(BASELINE, 6)]
    paper.commit()
    write_paper(paper, "ash", "birch")
    paper.run("--update-baseline")
    assert weakened(paper) == []


@pytest.mark.parametrize("new_head", [False, header(), head("nowhere"), head("https://example.org/paper")])
def test_a_ledger_that_is_cut_off_from_its_manuscript(paper, new_head):
    paper.ledger(LEDGER, paper.records(LEDGER), new_head)
    assert added(paper) == [(RULE, LEDGER)]


def test_a_missing_manuscript_is_one_finding(paper):
    paper.ledger(LEDGER, paper.records(LEDGER), head("gone.md"))
    assert added(paper) == [("work-missing", LEDGER)]


def test_a_missing_manuscript_is_weakening_where_its_own_rule_is_off(paper):
    paper.write("ledger-lint.toml", '[rules]\nwork-missing = "off"\n')
    paper.commit()
    paper.ledger(LEDGER, paper.records(LEDGER), head("gone.md"))
    assert added(paper) == [(RULE, LEDGER)]


def test_a_location_that_never_led_anywhere_is_not_news(repo):
    repo.ledger(LEDGER, [backing("ash")], head("nowhere"))
    repo.commit()
    repo.ledger(LEDGER, [backing("ash"), backing("elm")], head("elsewhere"))
    assert weakened(repo) == []


@pytest.mark.parametrize("name", ["ledger-lint.lock", f"{LEDGER}.reviews"])
def test_deleting_the_lock_file_or_a_review_log(paper, name):
    paper.write(name, "")
    paper.commit()
    paper.git("rm", "-q", name)
    assert weakened(paper) == [(name, 1)]


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--public"]])
@pytest.mark.parametrize("had", ["nothing", "a ledger", "another paper"])
def test_adoption_by_init_is_not_weakening(repo, had, options):
    write_paper(repo, "ash", "birch")
    repo.write("refs.bib", BIBLIOGRAPHY)
    if had == "a ledger":
        write_ledger(repo, "ash", "elm")
    elif had == "another paper":
        write_paper(repo, "elm", name="other.md")
        repo.run("init", "other.md")
    repo.commit()
    assert repo.run("init", "paper.md", *options).status == 0
    assert "birch" in repo.read(BASELINE) and added(repo) == []
