"""Plays in Playtest mode with real mouse and key events."""

from PySide6.QtWidgets import QApplication

from designer.playtest.model.bot_player import BotPlayer
from tools.driver import RIGHT, User

ARROWS = {"N": "Up", "E": "Right", "S": "Down", "W": "Left"}
_KEYS = {"attack": "A", "overwatch": "O", "unjam": "U", "self-destruct": "Shift+X", "exit": "X", "convert": "C"}


class Gamer(User):
    @property
    def playing(self):
        return self.mode.playing

    @property
    def session(self):
        return self.playing.session

    @property
    def panels(self):
        return self.mode.panels

    @property
    def prompt(self):
        return self.panels.strip.prompt

    @property
    def moves(self):
        return [step.move for step in self.session.steps[: self.session.at]]

    @property
    def log(self):
        return [event.text for event in self.panels.log.events]

    def begin(self, scenario, **seats):
        """Open it, and press F5."""
        for side, seat in seats.items():
            self.window.context.settings.setValue(f"playtest/{scenario.game}/{side}", seat)
        self.window.open_scenario(scenario)
        self.keys("F5")
        self.settle()

    def settle(self):
        """Wait until the game wants a person."""
        for _ in range(5000):
            QApplication.processEvents()
            if self.playing is None or self.playing.is_idle:
                return
        self.qtbot.waitUntil(lambda: self.playing.is_idle, timeout=120_000)

    def picture(self):
        for _ in range(6):  # layouts settle one level at a time
            QApplication.processEvents()
        return self.mode.grab().toImage()

    def then(self, *keys):
        for key in keys:
            self.keys(key)
            self.settle()

    def tap(self, *spots):
        for spot in spots:
            self.click(spot)
            self.settle()

    def play_out(self):
        """Make the moves that the standard bot would, by hand, until the game of Stealers ends."""
        adviser = BotPlayer(self.session.setup)
        while not self.session.state.is_over():
            if self.playing.hands_over:
                self.then("Return")
            self.make(adviser.choose(self.session.recording(here=True), "standard"))

    def make(self, move):
        """Any move of Stealers."""
        made, (verb, *words) = self.session.at, move.split()
        if verb in ("end", "pass"):
            defends = self.playing.table.decision["kind"] == "defend"
            self.keys("Ctrl+Return" if verb == "end" else "Backspace" if defends else "Return")
        elif verb == "face":
            self.keys("Return" if self.playing.table.decision["kind"] == "defend" else ARROWS[words[0]])
        elif verb in ("deploy", "place", "reinforce"):
            self.click("@" + words[0] if verb == "reinforce" else words[0])
            self.keys(*(ARROWS[facing] for facing in words[1:]))
        else:
            self._select(words[0])
            self._order(verb, *words)
        self.settle()
        assert self.moves[made : made + 1] == [move], self.mode.feedback.refusal

    def _select(self, name):
        entry, _, rank = name.partition("#")
        queue = self.playing.position["lurking"].get(entry)
        self.click(self.view.renderer.lurker_rect(entry, int(rank) - 1, len(queue)).center() if rank else name)

    def _order(self, verb, actor, target=None):
        table = self.playing.table
        if verb in _KEYS or verb == "enter":
            self.keys(_KEYS.get(verb, "E"))
        elif verb == "turn":
            self.keys(ARROWS[target])
        elif verb == "flame":
            self.keys("F")
            self.click(target)
        elif table.orders.at(target).moves == (f"{verb} {actor} {target}",):
            self.click(target)
        else:  # a click would take a cheaper way, or do something else
            self.click(target, button=RIGHT)
            start = {"move": "Step", "shoot": "Shoot", "door": "Close"}[verb]
            texts = [action.text() for action in QApplication.activePopupWidget().actions()]
            self.pick_from_menu(next(text for text in texts if text.startswith(start)))
