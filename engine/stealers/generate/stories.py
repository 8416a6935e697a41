"""The words of generated missions. `{hulk}` is the wreck, and `{far}`, `{middle}` and `{other}` are its rooms."""

from typing import NamedTuple

HULKS = (
    *("Patient Margin", "Widow’s Tithe", "Corvane", "Late Harvest", "Iron Psalm", "Meridian Star", "Gannet"),
    *("Pale Courier", "Ninth Promise", "Tamarisk", "Long Division", "Ardent Vow", "Kestrel’s Due", "Old Certainty"),
)
FAR_ROOMS = ("reactor", "archive", "bridge", "vault", "hatchery", "magazine", "cold store", "signal room")
MIDDLE_ROOMS = ("pump room", "switch room", "guard post", "control room", "valve house", "relay room")
OTHER_ROOMS = ("galley", "sick bay", "foundry", "chapel", "barracks", "stores", "workshop", "cistern", "brig", "hold")


class Story(NamedTuple):
    """`label` is for a menu. A title is one of `first_words` and one of `last_words`."""

    label: str
    first_words: str
    last_words: str
    summary: str
    marines: str
    stealers: str


STORIES = {
    "burn": Story(
        "Burn a target",
        "Cleansing Slow White Last Bitter",
        "Flame Burn Embers Ashes Furnace",
        "Cut the sprinklers in the {middle}, then burn the {far}.",
        "The brood of the {hulk} nests in the {far}. Get a Marine into the {middle} to cut the sprinklers, then bring "
        "the flamer up and burn the nest. Guard him well, and keep a shot for the end.",
        "They have come to burn the {far}. Only a flamer can do it: kill him, or make him spend his fuel.",
    ),
    "kill": Story(
        "Kill a quota",
        "Red Grim Heavy Butcher’s Cold",
        "Tally Harvest Toll Reckoning Account",
        "Thin out the brood of the {hulk} before the main force boards.",
        "The main force cannot board the {hulk} until the brood is thinned. Find long corridors, cover each other’s "
        "backs, and let them come.",
        "They want you to charge their guns. Gather out of sight, and strike from two sides at once.",
    ),
    "escape": Story(
        "Break through to an exit",
        "Narrow Far Running Final Blind",
        "Passage Gauntlet Crossing Door Mile",
        "Release the hatch from the {middle}, then cross the deck and get out.",
        "The boat that brought you is gone. Another waits on the far side of the {hulk}, behind a hatch that opens "
        "only from the {middle}. Release it, and keep moving.",
        "They must go to the {middle} before they can leave. You know their road: be waiting on it.",
    ),
    "hold": Story(
        "Take and hold a room",
        "Stubborn Iron Borrowed Dead Thin",
        "Ground Signal Foothold Vigil Claim",
        "Restore power in the {middle}, then hold the {far}.",
        "The log of the {hulk} can be read only in the {far}, and the power is off. Throw the breakers in the "
        "{middle}, then keep a Marine in the {far} until the copy is made.",
        "They need time in the {far}. Bleed them on the way, and break in before they are done.",
    ),
    "survive": Story(
        "Survive until relieved",
        "Long Lonely Darkest Endless Bleak",
        "Night Hour Wait Stand Winter",
        "Cut off aboard the {hulk}, the Marines must last until relief comes.",
        "The bulkheads of the {hulk} have closed behind you, and the relief is still cutting through. Choose your "
        "ground quickly, watch every way in, and stay alive.",
        "Help is on its way to them. Find the corridor that nobody watches before it comes.",
    ),
    "blockade": Story(
        "Blockade the entry points",
        "Tight Closing Steel Sealed Drawn",
        "Cordon Net Ring Noose Picket",
        "Spread out and cover every way into this deck of the {hulk}.",
        "The welders cannot start until every breach on this deck of the {hulk} is covered at once. Push out from "
        "the tube, and leave no gap behind you.",
        "To cover every breach they must split up. Take them one at a time.",
    ),
    "exterminate": Story(
        "Kill the whole brood",
        "Clean Final Silent Thorough Scorched",
        "Sweep Purge Decks Hunt Quarter",
        "The last brood of the {hulk} is cornered. Leave none alive.",
        "What is left of the brood has been driven onto this deck of the {hulk}. Their numbers have an end. Outlast "
        "the rush, then search the {far} and every other corner.",
        "No more will come when these are spent. Waste none, and attack together.",
    ),
    "defend": Story(
        "Defend a place",
        "Thin Last Unbroken Bolted Guarded",
        "Line Gate Threshold Bulwark Hatch",
        "Keep the Stealers out of the airlock until the boarding tube can be cut loose.",
        "The raid on the {hulk} is called off, but the clamps have jammed and the tube leads straight into your own "
        "ship. Until it is cut loose, nothing may reach the airlock at its mouth.",
        "Their ship lies open behind them. One of you in the airlock is enough.",
    ),
    "raid": Story(
        "Raid and return",
        "Stolen Quick Midnight Thieves’ Black",
        "Errand Ledger Prize Cipher Salvage",
        "Fetch the codes from the {far}, and get back to the boarding tube.",
        "The codes of the {hulk} lie in the {far}. Any Marine who gets there can pass them to the rest, and the "
        "tube opens again once he has. Remember that the way back is as long as the way in.",
        "They must leave the way they came. Let them in, and close the road behind them.",
    ),
    "sabotage": Story(
        "Burn two targets",
        "Double Second Crossed Paired Scattered",
        "Fuse Torches Pyres Sparks Beacons",
        "Burn both the {far} and the {other}, in either order.",
        "The brood of the {hulk} has two nests, in the {far} and the {other}, and either will restock the other. You "
        "have a second flamer. Split up for speed, or stay together for safety.",
        "They must burn both the {far} and the {other}. Save one, and you have won.",
    ),
}
