import pytest

from designer.generate.gallery import GenerateDialog
from engine import api
from tools.driver import find_button


def test_a_candidate_is_generated_from_the_start_page_and_opens_as_a_scenario(window, qtbot):
    find_button(window, "Generate…").click()
    dialog = window.findChild(GenerateDialog)
    dialog.form.seed.setValue(3)
    for text in ("Intruder", "Small", "Generate"):
        find_button(dialog, text).click()
    qtbot.waitUntil(lambda: bool(dialog.candidates), timeout=120_000)
    scenario, answer = dialog.candidates[0]
    assert (scenario.game, answer.request.size, answer.request.seed) == ("intruder", "small", 3)
    assert answer.summary.wins.without_draws.value == pytest.approx(0.5, abs=0.035)

    find_button(dialog, "Open").click()
    assert dialog.job is None
    assert not dialog.isVisible()
    assert window.context.current.scenario == scenario
    assert window.context.current.is_modified  # so that closing it asks first
    assert api.check(scenario) == []

    window.show_start_page()
    find_button(window, "Generate…").click()
    assert dialog.isVisible()
    assert dialog.gallery.model().rowCount() >= 1
    find_button(dialog, "Close").click()
