"""How fair a scenario is, in words. The gauge, the lab, reports, packs and the command line all ask `verdict`."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.analysis.findings.model import Finding
from engine.analysis.findings.wording import TOO_FEW, Tone, listed, percent
from engine.analysis.running.batch import Sample
from engine.analysis.running.summary import Summary
from engine.analysis.running.trial import STANDARD_BOTS
from engine.analysis.skill import EVEN, Skill, shift_of
from engine.analysis.statistics import DRAWS_WORTH_TELLING, Interval, Rate, Wins
from engine.analysis.studies.simulate import Simulation
from engine.core.game import Game
from engine.core.runtime.state import DRAW

FAIR = "Fair"
NOTHING_TO_MEASURE = "Nothing to measure"
NO_EDIT_HELPS = "No change that was tried gives it a verdict. Try other objectives, and see the Problems list."

NEARLY_EVEN = 0.65
# The leading side's share of wins, not counting draws, up to which each word holds.
_WORDS = ((EVEN, "Looks even"), (NEARLY_EVEN, "Nearly fair"), (0.8, "Uneven"), (1.0, "Lopsided"))
_SURE_ENOUGH = 0.07
_NO_EXPERTS = Skill()


class Doubt(NamedTuple):
    """Why the shares of wins say nothing of balance: in a few words for the gauge, and in full."""

    brief: str
    text: str


@dataclass(frozen=True)
class Verdict:
    """`word` heads `text`, and `brief` is for where there is no room for that.

    `experts_agree` is None until they have played enough. If they do not agree, `favours` is the id of the side that
    gains with skill, and `shift` what the first side's share gains, not counting draws. `range` is its lowest and
    highest share of all games, over all pairings of bots.
    """

    word: str
    text: str
    brief: str
    tone: Tone = ""
    experts_agree: bool | None = None
    favours: str | None = None
    range: Interval | None = None
    shift: float = 0

    @property
    def is_fair(self) -> bool:
        return self.word == FAIR


def unplayed_text(game: Game[Any]) -> str:
    return f"every game is over before the {game.sides[0].title} have a move"


def doubt_about(game: Game[Any], summary: Summary) -> Doubt | None:
    for number, (side, outline) in enumerate(zip(game.sides, summary.outlines, strict=False)):
        if outline.unplanned:
            names = listed([f"“{name}”" for name in outline.unplanned])
            return Doubt("the bots have no plan", f"the bots have no plan for {names}, by which {side.wins}")
        if side.decides and summary.has_no_way(number):
            return Doubt(f"the {side.title} have no way to win", f"the {side.title} have no way to win")
    for number, side in enumerate(game.sides):
        if summary.is_stalled(number):
            if how := summary.sure_win(1 - number):
                other = game.sides[1 - number]
                return Doubt(f"the {other.title} need only wait", f"{other.wins} on time by {how}")
            text = f"the bots of the {side.title} stop making progress with their plan, and never win"
            return Doubt(f"the {side.title} make no progress", text)
    return None


def verdict(game: Game[Any], wins: Wins, skill: Skill = _NO_EXPERTS, *, bots: str = "standard") -> Verdict:
    """`wins` are those of the `bots`. Only an even result that the experts agree with is "Fair"."""
    if not wins.games:
        return Verdict(TOO_FEW, "No game has ended yet.", TOO_FEW)
    if wins.rate(DRAW).interval[0] > 0.5:
        word = "Mostly drawn"
        return Verdict(word, f"{word}: {percent(wins.rate(DRAW).value)} of games end in a draw.", word, "warning")
    leader, lead = int(wins.second > wins.first), wins.lead
    has_draws = wins.rate(DRAW).value >= DRAWS_WORTH_TELLING

    def share(among: Wins) -> str:
        return percent(Rate(among[leader], among.without_draws.games if has_draws else among.games).value)

    draws = f" (not counting the {percent(wins.rate(DRAW).value)} drawn)" * has_draws
    figure = f"{game.sides[leader].wins} {share(wins)} of games{draws}"
    if lead.margin > _SURE_ENOUGH and lead.interval[0] <= NEARLY_EVEN:
        return Verdict(TOO_FEW, f"{TOO_FEW}: {figure}.", TOO_FEW)

    word = next(word for most, word in _WORDS if lead.value <= most)
    is_close, spread = lead.value <= NEARLY_EVEN, skill.range_with(wins)
    among_experts = (
        f"{share(skill.experts)} of {skill.experts.without_draws.games if has_draws else skill.experts.games:,}"
    )
    shift = "none" if skill.experts == wins else shift_of(wins, skill.experts)
    if shift == "unchecked":
        text = f"{word}: {figure} with {bots} bots. Skill is not yet checked."
        return Verdict(word, text, word, "" if is_close else "warning", range=spread)
    # Skill cannot favour a side that makes no choices: a better player could always play as these bots do.
    if shift == "none" or (shift == "down" and not game.sides[1].decides):
        word, agree = FAIR if lead.value <= EVEN else word, "agree" if shift == "none" else "do no better"
        agreeing = " with expert bots" if skill.experts == wins else f", and experts {agree} ({among_experts})"
        return Verdict(
            word, f"{word}: {figure}{agreeing}.", word, "good" if is_close else "warning", True, None, spread
        )
    gainer = game.sides[shift == "down"]
    moves = f"Skill favours the {gainer.title}"
    word, brief = ("Depends on skill", moves) if is_close else (word, f"{word}; skill favours the {gainer.title}")
    text = f"{word}: {figure} with {bots} bots, but {among_experts} with experts. {moves}."
    return Verdict(
        word,
        text,
        brief,
        "warning",
        False,
        gainer.id,
        spread,
        skill.experts.without_draws.value - wins.without_draws.value,
    )


def verdict_on(simulation: Simulation) -> Verdict:
    """The `verdict` on games that have just been played, unless they show that there can be none."""
    trial, summary = simulation.trial, simulation.summary
    if summary.is_unplayed:
        word = NOTHING_TO_MEASURE
        return Verdict(word, f"{word}: {unplayed_text(trial.game)}.", word, "warning")
    if summary.games and (doubt := doubt_about(trial.game, summary)):
        return Verdict("No verdict", f"No verdict: {doubt.text}.", f"No verdict: {doubt.brief}", "warning")
    skill = Skill.among(trial, (*simulation.other_bots, simulation.sample))
    return verdict(trial.game, summary.wins, skill, bots="standard" if trial.bots == STANDARD_BOTS else "these")


def verdict_of(sample: Sample, experts: Sample | None = None) -> Verdict:
    """For a scenario that a study offers, which `experts` may have played too."""
    return verdict_on(Simulation(sample, other_bots=(experts,) if experts else ()))


def verdict_finding(given: Verdict, figure: str, *, is_changed: bool) -> Finding:
    """So that a rate which is on target is not taken for a fair game."""
    return Finding(f"The verdict {'would then be' if is_changed else 'is'} “{given.text}”", figure, given.tone)
