"""The comparison of two versions of a sentence. The pairs are model-written and model-labelled."""

import pytest

from ledger_lint.manuscript.claims.comparison import changes_between, gist, holds, says_the_same

HARMLESS = [
    ("The guilds retained control.", "The guilds, however, retained control."),
    ("In winter, increased rain helps.", "In winter, however, increased rain helps."),
    ("The species hybridise in grey marshes.", "The species hybridize in gray marshes."),
    ("We modelled the colour of foetal tissue.", "We modeled the color of fetal tissue."),
    ("Ischaemia was analysed at the centre.", "Ischemia was analyzed at the center."),
    ("Voles, mice and shrews fled.", "Voles, mice, and shrews fled"),
    ("Voles fled (at night) from cattle.", "Voles fled — at night — from cattle."),
    ("It is a well known, long term effect.", "It is a well-known, long-term effect."),
    ("The non-linear fit is better.", "The nonlinear fit is better."),
    ("The “edge effect” is real.", 'The "edge effect" is real.'),
    ("Voles do not and cannot swim.", "Voles don't and can’t swim."),
    ("Four of twenty-one plots flooded.", "4 of 21 plots flooded."),
    ("Yield rose threefold.", "Yield rose 3-fold."),
    ("Yield rose by 20%.", "Yield rose by 20 per cent."),
    ("We saw 12,500 voles at 5 mM.", "We saw 12 500 voles at 5mM."),
    ("It takes 5-10 days (p<.05).", "It takes 5 to 10 days (p < 0.05)."),
    ("It fell to -4 °C, or <= that.", "It fell to −4°C, or ≤ that."),
    ("Voles fled.", "However, voles also fled."),
    ("Voles fled.", "Likewise, voles fled."),
    ("Voles fled.", "Voles, however, fled."),
    ("In contrast, voles fled.", "But voles fled."),
    ("Voles fled, whereas mice stayed.", "Voles fled while mice stayed."),
    ("Trials show that voles flee.", "Trials show voles flee."),
    ("It is the plot that we mowed.", "It is the plot we mowed."),
    ("Plots that flood are poor.", "Plots which flood are poor."),
    ("It rained, but voles fled.", "It rained; however, voles fled."),
    ("It rained, and thus voles fled.", "It rained and therefore voles fled."),
    (
        "In winter, the hungry voles, mice and shrews fled.",
        "In winter the hungry voles, mice, and shrews fled.",
    ),
    ("Run-off was re-examined.", "Runoff was reexamined."),
    ("It cost 2.5 million, or twelve thousand a day.", "It cost 2,500,000, or 12,000 a day."),
    ("Voles fled (but not mice).", "Voles fled, though not mice."),
    ("Die Wühlmäuse flohen, nachts.", "Die Wühlmäuse flohen nachts"),
    ("The cafe\u0301 is shut.", "The café is shut."),
]
CHANGED = [
    ("The rate was 1e-3.", "The rate was 1e3."),
    ("The slope is -x, so r = - 0.5.", "The slope is x, so r = - 0.5."),
    ("It gave r = - 0.5.", "It gave r = 0.5."),
    ("It takes O(n!) steps.", "It takes O(n) steps."),
    ("First, second and third doses helped.", "Second and third doses helped."),
    ("Still, shallow water holds larvae.", "Shallow water holds larvae."),
    ("Patients taking statins live longer.", "Patients, taking statins, live longer."),
    ("Sales fell in the north of Spain; prices rose.", "Sales fell; in the north of Spain prices rose."),
    ("Grazing is a cause of it.", "Grazing is the cause of it."),
    ("Few botanists saw it.", "A few botanists saw it."),
    ("The dose was 5 mM.", "The dose was 5 mm."),
    ("The dose was 5 mg.", "The dose was 5 Mg."),
    ("Co binds to it.", "CO binds to it."),
    ("It rose by 20%.", "It rose to 20%."),
    ("It rose by 20%.", "It rose by 20 percentage points."),
    ("It rose by 1.5 tonnes.", "It rose by 15 tonnes."),
    ("It rose by 0.500 tonnes.", "It rose by 0,500 tonnes and more."),
    ("It changed by -4 tonnes.", "It changed by 4 tonnes."),
    ("It held (p < 0.05).", "It held (p ≤ 0.05)."),
    ("It took ~5 days.", "It took 5 days."),
    ("It cost $5.", "It cost €5."),
    ("The ratio was 1:2.", "The ratio was 1.2."),
    ("CD4+ cells died.", "CD4- cells died."),
    ("Voles can swim.", "Voles can't swim."),
    ("The form is typical.", "The form is atypical."),
    ("It is a causal link.", "It is a casual link."),
    ("Nitrate was high.", "Nitrite was high."),
    ("The owners re-cover the plots.", "The owners recover the plots."),
    ("Voles fled.", "Voles fled?"),
    ("Voles fled.", "Perhaps voles fled."),
    ("Voles fled.", "It is false that voles fled."),
    ("Voles fled and mice starved.", "Voles fled and therefore mice starved."),
    ("Voles fled and mice starved.", "Voles fled or mice starved."),
    ("Voles eat seeds in addition to roots.", "Voles eat seeds to roots."),
    ("However large plots are, voles flee.", "Large plots are, voles flee."),
    ("The plots, which flood, are poor.", "The plots which flood are poor."),
    ("Voles eat mice.", "Mice eat voles."),
    ("First plots flooded.", "Plots flooded."),
    ("Large-fish predators left.", "Large fish-predators left."),
    ("Voles fled, in winter mice stayed.", "Voles fled in winter, mice stayed."),
    ("The trial was a success.", "The trial was a “success”."),
    ("The bishop, said the king, lied.", "The bishop said the king lied."),
    ("Firms founded before 1990 pay less.", "Firms, founded before 1990, pay less."),
    ("It brings more severe floods.", "It brings more, severe floods."),
    ("All but two plots flooded.", "All two plots flooded."),
    ("Voles fell while they slept.", "Voles fell although they slept."),
    ("The workers are un-ionized.", "The workers are unionized."),
    ("Voles are not able.", "Voles are notable."),
    ("It takes 1-5 days.", "It takes 15 days."),
    ("差异显著。", "差异不显著。"),
]


@pytest.mark.parametrize(("old", "new"), HARMLESS)
def test_a_harmless_edit_is_no_change_in_either_direction(old, new):
    assert (changes_between(old, new), changes_between(new, old)) == ([], [])
    assert says_the_same(old, new) and gist(old) == gist(new)


@pytest.mark.parametrize(("old", "new"), CHANGED)
def test_any_other_edit_is_a_change_in_either_direction(old, new):
    assert not says_the_same(old, new) and not says_the_same(new, old)
    assert changes_between(old, new) and changes_between(new, old)


def test_changes_are_given_as_written_and_leave_harmless_ones_out():
    old, new = "Grey voles may flee four plots.", "Moreover, gray voles flee twenty-one plots at night."
    assert changes_between(old, new) == [("may", ""), ("four", "twenty-one"), ("", "at night")]


def test_a_part_is_found_through_harmless_edits_only():
    sentence = "The two species hybridize in 4 valleys."
    assert holds(sentence, "species hybridise in four")
    assert not holds(sentence, "species hybridise in five") and not holds(sentence, "…")
