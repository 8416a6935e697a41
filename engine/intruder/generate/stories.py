"""The words of generated ships. `{ship}` is its name, and `{first}` and `{second}` are rooms."""

from typing import NamedTuple

SHIPS = (
    *("Marigold", "Petrel", "Fair Return", "Castellan", "Juniper", "Slow Comet", "Albatross", "Tern", "Wayfarer"),
    *("Bright Penny", "Samphire", "Lodestar", "Good Intent", "Heron", "Vesper", "Far Acre"),
)
ENGINES = "Engine Room"
ROOMS = (
    *("Mess", "Galley", "Infirmary", "Quarters", "Stores", "Cargo Hold", "Hydroponics", "Pump Room", "Recycling"),
    *("Reactor", "Chart Room", "Laundry", "Gym", "Library", "Water Tanks", "Sensor Bay", "Radio Room", "Ore Bay"),
    *("Air Plant", "Wardroom", "Battery Room", "Suit Lockers", "Observatory", "Seed Store"),
)
NAMES = (
    *("Abara", "Brandt", "Cho", "Duarte", "Eklund", "Farah", "Grieve", "Haddad", "Imai", "Joshi", "Kovac", "Lund"),
    *("Moreau", "Nkosi", "Ortega", "Pryce", "Quill", "Rao", "Sato", "Tamm"),
)


class Story(NamedTuple):
    """`label` is for a menu."""

    label: str
    titles: tuple[str, ...]
    summary: str
    briefing: str


STORIES = {
    "hunt": Story(
        "Hunt it down",
        ("Stowaway on the {ship}", "Quarantine on the {ship}", "The {ship}’s Passenger"),
        "Clear the {ship} before she docks.",
        "Something came aboard the {ship} with the last cargo, and she will not be let into port while it lives. Most "
        "of the contacts on the trackers are animals or echoes. Find out which are not, and kill or freeze them.",
    ),
    "capture": Story(
        "Take it alive",
        ("The {ship} Specimen", "Live Cargo on the {ship}", "The {ship}’s Prize"),
        "The owners want it alive, and it is growing.",
        "The specimen that the {ship} was sent to fetch is loose, and the owners will pay only for a live one. Dart "
        "it, cage or prod it, and carry it to the Freezer. There are darts in the Arms Room. Be quick: the older it "
        "is, the harder it is to hold.",
    ),
    "repair": Story(
        "Repair the ship, then clear it",
        ("The {ship} Adrift", "Dead Engines on the {ship}", "The {ship} Goes Dark"),
        "Restart the engines, then deal with what stopped them.",
        "The {ship} is adrift, with her cables chewed through. Reset the breakers in the {first}, then keep someone "
        "in the Engine Room until the engines catch. After that, find what did it, and kill or freeze it.",
    ),
    "rescue": Story(
        "Save the animals, then clear the ship",
        ("The {ship}’s Menagerie", "Open Cages on the {ship}", "Strays of the {ship}"),
        "Round up the lab animals before the hunt begins.",
        "Every cage aboard the {ship} stands open, and years of work are running about the corridors. Catch and stow "
        "what you can. Then kill or freeze the thing that let them out.",
    ),
    "evacuate": Story(
        "Fetch the records and get away",
        ("Last Hours of the {ship}", "Abandon the {ship}", "Farewell to the {ship}"),
        "Collect the records, set the charges, and reach the shuttles.",
        "The {ship} is lost, but her survey must not be. Fetch the records from the {first}, and hold the {second} "
        "while they are copied. Then arm the self-destruct, which frees the shuttles, and get away. It is hunting you.",
    ),
}
