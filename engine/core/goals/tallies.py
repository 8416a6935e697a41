"""How far the earlier stages must have raised a number, such as the kills, that a later step counts afresh."""

from engine.core.expansion import skippable_stages
from engine.core.model import Scenario
from engine.core.objectives import Compared
from engine.core.stages import Step, mission_of


def _tally(scenario: Scenario, step: Step) -> Compared | None:
    goal = step.goal(scenario)
    return goal.condition if goal.is_tally and isinstance(goal.condition, Compared) else None


def tallied_before(scenario: Scenario, number: int, step: Step) -> int:
    """A lower bound, for a step of the stage with this number. 0 if it counts nothing."""
    if (own := _tally(scenario, step)) is None:
        return 0
    total, skippable = 0, skippable_stages(scenario)
    for earlier, stage in enumerate(mission_of(scenario).stages[:number]):
        tallies = (_tally(scenario, other) for other in stage.steps)
        amounts = [each.n if each and each.replace(n=own.n) == own else 0 for each in tallies]
        total = 0 if earlier in skippable else total + (min if stage.is_choice else max)(amounts)
    return total
