"""What the networks of both sides are told of the Marines' mission."""

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN, TURN
from engine.core.search.network import Inputs
from engine.stealers.bots.goals.agenda import Agenda
from engine.stealers.bots.style import CARRY, HOLD, HUNT
from engine.stealers.rules.blips import blips_to_come
from engine.stealers.rules.odds import ONE
from engine.stealers.rules.position import Position


def parts(chance: i64) -> i64:
    """In thirty-seconds."""
    return (chance * 32 + ONE // 2) // ONE


def describe_mission(agenda: Agenda, stance: i64, stalled: i64, position: Position, inputs: Inputs) -> None:
    inputs.put("holding", i64(stance == HOLD))
    inputs.put("kills needed", i64(stance == HUNT))
    inputs.put("carrying", i64(stance == CARRY))
    # The networks have met this only where the Marines have nowhere to go.
    inputs.put("time alone wins", i64(agenda.can_wait and (stance == HOLD or stance == HUNT)))
    inputs.put("planner's chance", agenda.chance * 32 // CERTAIN)
    inputs.put("last stage", i64(agenda.is_last_stage))
    inputs.put("half turns to a near win", max(8 - agenda.time_to_win * 2 // TURN, 0))
    inputs.put("turns to win", min(agenda.time_to_win // TURN, 16))
    inputs.put("turns to spare", max(min(agenda.slack // TURN, 10), -3))
    inputs.put("turns stalled", min(stalled, 4))
    inputs.put("kills to go", max(min(agenda.kills_wanted - position.kills, 30), 0))
    inputs.put("guarding", agenda.guard_share * 4 // ONE)
    inputs.put("blips a turn", min(min(position.blips_per_turn, blips_to_come(position)), 4))
    inputs.put("blips to come", min(blips_to_come(position), 12))
    inputs.put("enemies", min(len(position.swarm) + len(position.lurkers), 24))
    inputs.put("fire burning", i64(len(position.fires) > 0))
