"""The house rules I25 to I33."""

from fractions import Fraction

from engine.core.data import with_field
from engine.core.runtime.state import NOBODY
from engine.intruder import previews
from engine.intruder.game import GAME
from tests.engine.intruder.table import KINDS, TAME, WHOLE_TURN, Table, scenario_of

FIERCE = {"stages": {stage: {"attacks_on": 6, "kills_on": 6, "grows_on": 0} for stage in "12345"}}
GUN = {"fights_as": "own", "crew_action": ["IK", "IK", "IS", "-", "-", "CK"]}


def kit(base=TAME, **items):
    return base | {"items": items}


def power(base=TAME, **parts):
    return base | {"powers": {"own": {"from_stage": 1} | parts}}


def linked(**changes):
    """The small ship's links, as `den={"kind": "ladder"}` for the one from the hall to the den."""
    return [{"between": ["hall", room]} | changes.get(room, {}) for room in KINDS if room != "hall"]


def trigger(condition, *effects, **more):
    return {"name": "event", "condition": condition, "effects": list(effects)} | more


def at_set_up(*effects):
    return [trigger(None, *effects, when="setup")]


def person(id, **more):
    return {"test": "person", "person": id} | more


def test_an_own_column_is_rolled_and_its_uses_follow_the_item():
    table = Table("command den gun, engineer den", rules=kit(gun=GUN | {"uses": 2}))
    table.play("attack c1 k1 gun", [3])
    assert table["counters/k1/control"] == "asleep"
    table.play("end, drop c1 gun, take c2 gun")
    assert table["worn"] == [{"item": "gun", "uses": 1, "room": "den", "holder": "c2"}]
    table.play("end").play("attack c2 k1 gun", [4])
    assert (table["crew/c2/items"], table["worn"]) == ({}, None)


def test_only_the_named_roles_use_or_build_an_item():
    gun = GUN | {"used_by": ["engineer"], "buildable": True, "built_by": ["science"], "build_turns": 1}
    table = Table("command den gun, science shop, engineer shop", rules=kit(gun=gun))
    assert table.refuses("attack c1 k1 gun") == "Only Engineer may use a gun (I25)."
    assert {move for move in table.play("end").offers("build") if "gun" in move} == {"build c2 gun"}
    assert table.play("build c2 gun")["items/shop"] == {"gun": 1}


def test_the_best_bonus_comes_off_the_die_and_shows_in_the_odds():
    table = Table("command den gun sight scope", rules=kit(gun=GUN, sight={"bonus": 1}, scope={"bonus": 2}))
    assert previews.odds(table.state, table.state.view(0), "attack c1 k1 gun")["kills it"] == Fraction(4, 6)
    assert table.play("attack c1 k1 gun", [4]).ending == ("crew", "killed")


def test_a_bonus_makes_an_impossible_caging_possible():
    net = {"restrains_as": "cage", "bonus": 2, "bonus_to": "cage"}
    table = Table("science den net, science den cage", start_stage=2, rules=kit(net=net))
    assert table.offers("cage") == {"cage c1 k1"}
    assert table.play("cage c1 k1", [2])["counters/k1/control"] == "caged"


def test_a_scan_turns_up_only_what_is_in_range():
    table = Table("command lab tracker", "intruder den, dummy hall, animal hall", rules=kit(tracker={"scans": 1}))
    table.play("scan c1 tracker", [])
    assert {id: each["kind"] for id, each in table.state.view(0)["counters"].items()} == {"k1": None, "k3": "animal"}


def test_an_item_saves_its_holder_once():
    table = Table("command den suit", rules=kit(FIERCE, suit={"saves": True}))
    table.play("defend c1 improvised", [2, 1])
    assert (table["crew/c1/items"], table["panic"]) == ({}, False)
    assert table.play("end, end").play("defend c1 improvised", [2, 1]).ending == ("intruder", "crew-lost")


def test_a_seal_stops_crew_and_counters_until_it_is_cut():
    table = Table("command hall torch", "intruder lab", rules=kit(torch={"seals": True}))
    assert "sealed" in table.play("end, seal c1 den").refuses("move c1 den")
    table.play("end, end, end, unseal c1 den")
    assert (table["links"], table["crew/c1/points"]) == ([], 0)
    assert (
        Table("command lab", exits={"den": "hall"}, links=linked(den={"state": "sealed"}))["counters/k1/room"] == "den"
    )


def test_a_role_and_a_person_say_what_one_may_do():
    crew = [
        {"id": "c1", "role": "medic", "room": "hall"},
        {
            "id": "c2",
            "role": "medic",
            "room": "hall",
            "differs": {"points": 1, "may_not": ["vent"], "unlocks": ["arms"]},
        },
    ]
    scenario = scenario_of("command hall", rules=TAME | {"roles": {"medic": {"points": 5}}})
    table = Table("command hall", rules=TAME)
    table.state = GAME.prepare(with_field(scenario, "crew", crew)).start(table.state.chance, logged=True)
    assert table.refuses("vent c2 lock") == "Medic c2 may not vent or freeze a room (I26)."
    table.play("end")
    assert (table["crew/c1/points"], table["crew/c2/points"]) == (5, 1)
    assert table.offers("unlock") == {"unlock c1 cold", "unlock c2 cold", "unlock c2 armoury"}


def test_wounds_add_up_and_stay_with_a_hidden_intruder():
    rules = power(kit(gun=GUN), wounds=1) | {"stalking": {"slips_away_on": 6, "slip_moves": 0}}
    table = Table("command den gun", rules=rules, pool={"intruder": 0, "animal": 0, "dummy": 2})
    table.play("attack c1 k1 gun", [1]).play("end", [6])
    assert [(each["kind"], each["wounds"]) for each in table.state.view(0)["counters"].values()] == [(None, 1)] * 3
    [attack] = table.play("end").offers("attack")
    assert table.play(attack, [1]).ending == ("crew", "killed")


def test_immunity_covers_every_weapon_of_a_column():
    table = Table("command den rifle", rules=power(kit(rifle={"fights_as": "blaster"}), immune_to=["blaster"]))
    assert table.play("attack c1 k1 rifle", [1]).ending is None


def test_extra_victims_are_others_and_extra_attacks_are_rolled_for():
    table = Table(
        "command den, command den, command den, command den, command den",
        rules=power(FIERCE, extra_victims=1, extra_attacks=1),
    )
    for dice in ([2, 1], [2, 1, 6], [2, 1], [2, 1]):
        table.play(f"defend {table['defence/victim']} improvised", dice)
    assert (table["deaths"], table["defence"]) == (4, None)


def test_cowering_ends_its_attacks():
    table = Table("command den", rules=power(FIERCE, extra_attacks=2))
    assert table.play("defend c1 improvised", [1])["defence"] is None


def test_acid_blood_kills_whoever_wounds_it():
    table = Table("command den gun, command den gun", rules=power(kit(gun=GUN), wounds=2, harms_on=2))
    table.play("attack c1 k1 gun", [1, 3]).play("attack c2 k1 gun", [1, 2])
    assert (table["crew/c1/status"], table["crew/c2/status"]) == ("aboard", "dead")


def test_only_an_intruder_breaks_a_lock_and_it_stays_broken():
    rules = power(breaks_locks_on=3)
    table = Table(
        "command lab", "animal hall, intruder hall", exits={"hall": "armoury"}, rules=rules, dice=[1, 3, 1, 3]
    )
    assert (table["counters/k1/room"], table["counters/k1/face_up"], table["counters/k2/room"]) == (
        "hall",
        True,
        "armoury",
    )
    assert "armoury" not in table.play(WHOLE_TURN)["locked"]


def test_a_power_comes_with_its_stage():
    table = Table("command lab", rules=power({"stages": {"1": {"grows_on": 6}}}, from_stage=2))
    assert (table["powers"], table.play("end, end")["powers"]) == ({}, {"own": True})


def stalked(crew, prey, dice, **more):
    rules = power(extra_moves=1) | {"stalking": {"prey": prey, "stalks_on": 4} | more}
    return Table(crew, "intruder hall", rules=rules, dice=dice)


def test_it_stalks_the_nearest_or_the_loneliest_and_stops_there():
    crew = "command hall, command hall, science lab, engineer shop"
    assert stalked(crew, "nearest", [4])["counters/k1/room"] == "hall"
    table = stalked(crew, "loneliest", [4])
    assert (table["counters/k1/room"], table.rolled) == ("lab", [4])


def test_it_moves_by_the_die_on_a_high_roll_or_with_no_prey():
    assert stalked("command lab", "nearest", [5, 1, 5, 1]).rolled == [5, 1, 5, 1]
    assert stalked("command armoury", "nearest", [1, 1]).rolled == [1, 1]
    rules = TAME | {"stalking": {"prey": "nearest", "stalks_on": 6, "senses": 1}}
    assert Table("command lab", rules=rules)["counters/k1/room"] == "den"


def test_every_face_down_counter_stalks_but_no_face_up_animal():
    rules = TAME | {"stalking": {"prey": "nearest", "stalks_on": 6}}
    table = Table("command lab", "intruder den, dummy den, animal den up", rules=rules)
    assert [each["room"] for each in table["counters"].values()] == ["hall", "hall", "den"]


def test_crawlways_and_ladders_cost_more_and_a_crawlway_passes_a_lock():
    links = linked(armoury={"kind": "crawlway"}, lab={"kind": "ladder", "cost": 3}, shop={"kind": "shaft"})
    table = Table("engineer hall, engineer hall", links=links, rules=TAME).play("end, move c1 armoury, move c2 lab")
    assert (table["crew/c1/points"], table["crew/c2/points"]) == (1, 0)
    assert "not next to" in Table("engineer hall", links=links, rules=TAME).play("end").refuses("move c1 shop")


def test_a_one_way_link_leads_one_way():
    table = Table("command hall", links=linked(lab={"one_way": True}), rules=TAME).play("end, move c1 lab")
    assert "other direction" in table.refuses("move c1 hall")


def test_a_link_s_own_lock_opens_for_its_roles_and_locks_again():
    links = linked(lab={"state": "locked", "unlocked_by": ["science"]})
    table = Table("command hall, science hall", links=links, rules=TAME).play("end")
    assert "no key" in table.refuses("unlock c1 lab")
    assert "lock of its own" in table.play("unlock c2 lab, move c1 lab, end, end, end").refuses("move c1 hall")


def test_only_an_intruder_takes_a_shaft():
    table = Table(
        "command lab", "intruder den, animal den, dummy den", exits={"den": "hall"}, links=linked(den={"kind": "shaft"})
    )
    assert {id: each["room"] for id, each in table["counters"].items()} == {"k1": "hall", "k2": "den"}


def test_a_named_animal_keeps_its_name_until_it_is_stowed():
    pool = {"intruder": 0, "animal": 0, "dummy": 0}
    won = [trigger({"test": "named", "name": "Pip", "state": "rescued"}, {"do": "win"})]
    table = Table(
        "command lab, science lab cage",
        "intruder den, ? lab",
        pool=pool,
        named_animals=["Pip"],
        objectives=won,
        rules=TAME,
    )
    table.play("catch c1 k2", [1]).play("end, drop c1 animal, end").play("catch c1 k3", [1])
    assert table["named"] == {"Pip": {"state": "held", "room": "lab", "holder": "c1"}}
    assert table.play("end, cage-animal c1 c2, end, end, stow c2").ending == ("crew", "event")


def test_imagining_deals_a_name_again():
    pool = {"intruder": 1, "animal": 1, "dummy": 0}
    state = Table("command lab", "? den, ? bay, ? shop", pool=pool, named_animals=["Pip"], rules=TAME).state
    assert not any("name" in each for each in state.view(0)["counters"].values())
    worlds = [state.resample(0, seed).view(NOBODY)["counters"] for seed in range(40)]
    found = {(id, each["kind"]) for world in worlds for id, each in world.items() if "name" in each}
    assert found == {("k1", "animal"), ("k2", "animal"), ("k3", "animal")}


def test_the_secret_person_is_known_only_by_what_happens():
    tested = [trigger(person("traitor", room="den"), {"do": "unmask"})]
    crew = "command hall, science hall, engineer hall"
    tables = (
        Table(crew, "intruder lab", secret_person={}, objectives=tested, rules=TAME, seed=seed) for seed in range(20)
    )
    table = next(table for table in tables if table["secret_person"] == "c3")

    def imagined():
        return {table.state.resample(0, seed).view(NOBODY)["secret_person"] for seed in range(40)}

    assert (imagined(), table.state.view(0)["secret_person"]) == ({"c1", "c2", "c3"}, None)
    assert not any("traitor" in event.text for event in table.state.log if event.is_seen_by(0))
    table.play("end, move c1 den")
    assert imagined() == {"c2", "c3"}
    assert table.play("move c3 den").state.view(0)["secret_person"] == "c3"


def test_a_trigger_s_die_is_rolled_once_and_only_if_it_matters():
    test = {"test": "all", "of": [{"test": "turn", "n": 2}, {"test": "roll", "on": 2}]}
    other = trigger({"test": "turn"}, {"do": "add-score", "amount": 7}, when="turn-start", name="other")
    table = Table(
        "command lab", objectives=[trigger(test, {"do": "win"}, when="turn-start"), other], rules=TAME, dice=[1]
    )
    assert (table.rolled, table["score"]) == ([1], 7)
    assert table.play(WHOLE_TURN, [3, 1]).play(WHOLE_TURN, [2]).ending == ("crew", "event")


def test_effects_kill_move_and_add_crew():
    guest = {"do": "add-crew", "newcomer": {"id": "guest", "role": "science", "room": "bay", "items": ["dart"]}}
    effects = at_set_up(
        {"do": "kill-crew", "beside": "c1"}, {"do": "move-crew", "person": "c3", "to": "cold"}, guest, guest
    )
    table = Table("command lab, science lab, engineer hall", objectives=effects, rules=TAME)
    assert {id: each.get("room") for id, each in table["crew"].items()} == {
        "c1": "lab",
        "c2": None,
        "c3": "cold",
        "guest": "bay",
    }
    assert table["crew/guest/items"] == {"dart": 1}


def test_one_who_has_not_come_does_not_keep_the_game_going():
    guest = {"do": "add-crew", "newcomer": {"id": "guest", "role": "science", "room": "bay"}}
    table = Table("command lab", objectives=[trigger({"test": "turn", "n": 9}, guest), *at_set_up({"do": "kill-crew"})])
    assert (list(table["crew"]), table.ending) == (["c1"], ("intruder", "crew-lost"))


def test_effects_bar_a_link_grow_it_and_grant_a_power():
    bar = {"do": "lock-link", "one": "lab", "other": "hall"}
    lost = trigger({"test": "power", "power": "gas-immune"}, {"do": "add-score", "amount": -3}, once=True, name="gas")
    effects = at_set_up(bar, {"do": "grow", "stages": 8}, {"do": "grant-power", "power": "gas-immune"})
    table = Table("command hall", objectives=[*effects, lost], rules=TAME).play("end")
    assert (table["stage"], table["powers"], table["score"]) == (5, {"gas-immune": True}, -3)
    assert "barred" in table.refuses("move c1 lab")


def leaving(*more):
    rules = TAME | {"self_destruct": {"choose_passengers": True, "shuttle_seats": 2}}
    objectives = [*at_set_up({"do": "start-countdown", "box": 4}), *more]
    return Table("command bay, science bay, engineer bay", objectives=objectives, rules=rules).play("end, end")


def test_the_player_chooses_who_boards():
    table = leaving().play("board c3, board c1")
    assert "seat" in table.refuses("board c2") and "seat" in table.refuses("launch c2")
    table.play("launch c1", [2])
    assert [each["status"] for each in table["crew"].values()] == ["escaped", "aboard", "escaped"]


def test_only_a_trigger_on_the_stowaway_comes_before_it():
    away = trigger({"test": "escaped"}, {"do": "win"}, name="away")
    assert leaving(away).play("launch c1", [1]).ending == ("intruder", "stowaway")
    assert leaving(away, trigger({"test": "stowaway"}, {"do": "draw"})).play("launch c1", [1]).ending == (
        "draw",
        "event",
    )


def test_a_countdown_need_not_stop_a_panic():
    rules = FIERCE | {"self_destruct": {"stops_panic": False}}
    table = Table("command den, science lab", objectives=at_set_up({"do": "start-countdown"}), rules=rules)
    assert table.play("defend c1 improvised", [2, 1])["panic"]


def test_checks_name_what_is_missing():
    scenario = scenario_of(
        "pilot hall blastr", objectives=at_set_up({"do": "lock-link", "one": "lab", "other": "den"}, {"do": "unmask"})
    )
    errors = " ".join(problem.message for problem in GAME.check(scenario))
    assert all(
        words in errors for words in ('role "pilot"', 'nearest known one is "blaster"', "No link joins", "draws none")
    )
