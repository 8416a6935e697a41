import random
from dataclasses import replace

import pytest

from engine.analysis.findings.verdict import verdict, verdict_on
from engine.analysis.running.batch import Plan
from engine.analysis.skill import MOST_EXPERT_GAMES, Skill, shift_of
from engine.analysis.statistics import Wins
from engine.analysis.studies.simulate import checking_skill, judging, simulating
from engine.analysis.studies.study import final
from engine.core.game import BotSpec
from engine.games import game_named
from tests.engine.analysis.rigs import HERE, brief, lottery

UNCHECKED = "of games with standard bots. Skill is not yet checked."


@pytest.mark.parametrize(
    ("wins", "experts", "text"),
    [
        ((520, 480), (), f"Looks even: the Marines win 52% {UNCHECKED}"),
        ((520, 480), (15, 15), f"Looks even: the Marines win 52% {UNCHECKED}"),
        ((520, 480), (49, 51), "Fair: the Marines win 52% of games, and experts agree (49% of 100)."),
        (
            (490, 510),
            (52, 28),
            "Depends on skill: the Stealers win 51% of games with standard bots, but 35% of 80 with experts. "
            "Skill favours the Marines.",
        ),
        ((400, 600), (), f"Nearly fair: the Stealers win 60% {UNCHECKED}"),
        ((700, 300), (70, 30), "Uneven: the Marines win 70% of games, and experts agree (70% of 100)."),
        (
            (700, 300),
            (50, 50),
            "Uneven: the Marines win 70% of games with standard bots, but 50% of 100 with experts. "
            "Skill favours the Stealers.",
        ),
        ((0, 40), (0, 20), "Lopsided: the Stealers win 100% of games, and experts agree (100% of 20)."),
        (
            (190, 310, 500),
            (30, 50, 80),
            "Nearly fair: the Stealers win 62% of games (not counting the 50% drawn), and experts agree (62% of 80).",
        ),
        ((7, 3), (), "Too few games to tell: the Marines win 70% of games."),
        ((10, 10, 180), (), "Mostly drawn: 90% of games end in a draw."),
    ],
)
def test_the_verdict(wins, experts, text):
    found = verdict(game_named("stealers"), Wins(*wins), Skill(Wins(*experts)))
    assert found.text == text and found.is_fair == text.startswith("Fair")
    assert (found.tone == "good") == (text.startswith(("Fair", "Nearly fair")) and "experts agree" in text)


def test_skill_never_favours_a_side_that_makes_no_choices():
    worse, better = (verdict(game_named("intruder"), Wins(510, 490), Skill(Wins(won, 90 - won))) for won in (33, 60))
    assert worse.text == "Fair: the crew win 51% of games, and experts do no better (37% of 90)."
    assert (worse.favours, better.favours) == (None, "crew")


@pytest.mark.parametrize(("share", "right"), [(0.5, "none"), (0.65, "up"), (0.35, "down")])
def test_the_sequential_test_is_seldom_wrong_and_stops_early(share, right):
    dice, found, games = random.Random(1), [], 0
    for _ in range(300):
        experts = Wins()
        while (shift := shift_of(Wins(500, 500), experts)) == "unchecked":
            won = sum(dice.random() < share for _ in range(10))
            experts = Wins(experts.first + won, experts.second + 10 - won)
        assert experts.games <= MOST_EXPERT_GAMES
        found.append(shift)
        games += experts.games
    assert found.count(right) > 0.88 * 300 and games < 120 * 300


def test_a_check_that_was_dropped_goes_on_to_the_same_result():
    whole = final(judging(lottery(), Plan(300), HERE))
    begun = next(answer for answer in judging(lottery(), Plan(300), HERE) if answer.other_bots)
    assert verdict_on(whole).is_fair and not verdict_on(begun).is_fair
    assert final(checking_skill(begun, replace(HERE, count=3))).other_bots == whole.other_bots


def test_a_game_with_one_deciding_side_has_one_pairing():
    ship = brief("intruder/halcyon-station").replace(turn_limit=1)
    checking = checking_skill(final(simulating(ship, Plan(10), HERE)), HERE)
    begun = next(answer for answer in checking if answer.other_bots)
    assert [other.trial.seats() for other in begun.other_bots] == [{"crew": "expert"}]


def test_experts_on_a_small_budget_are_no_check_of_skill():
    hasty = BotSpec.parse("expert@1")
    found = verdict_on(final(simulating(lottery(), Plan(600, bots=(hasty, hasty)), HERE)))
    assert found.word == "Looks even" and found.experts_agree is None
