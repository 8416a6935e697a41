from itertools import combinations

from designer.base.theme import LIGHT
from designer.canvas.renderer import renderer_for
from designer.canvas.view import MapView
from designer.lab.effects import EffectOverlay
from designer.lab.suggest.ghosts import GhostOverlay
from engine.analysis.findings.model import Mark
from engine.analysis.running.batch import Sample
from engine.analysis.running.trial import Trial
from engine.analysis.statistics import Rate
from engine.analysis.studies.suggest.study import Suggestion
from tests.engine.analysis.rigs import lottery, won


def test_badges_stand_clear_of_small_squares_and_of_each_other(qapp):
    renderer = renderer_for(lottery(rows=["######", "......"]), LIGHT)
    overlay = EffectOverlay([Mark("", -0.25, "", places=(f"{x},1",)) for x in (1, 2, 3)], renderer)
    badges = [badge for _, _, badge in overlay.badges(0.3)]
    assert len(badges) == 3 and not any(one.intersects(other) for one, other in combinations(badges, 2))
    assert min(badge.top() for badge in badges) >= 0.3 * renderer.bounds().top(), "a ruler would hide it"
    assert [renderer.place_at(badge.center() / 0.3) for badge in badges] == [None] * 3
    assert [renderer.place_at(badge.center()) for _, _, badge in overlay.badges(1)] == ["1,1", "2,1", "3,1"]


def test_a_ghost_shows_a_label_only_where_the_edit_leaves_it(qtbot):
    before = lottery(labels=[{"at": [2, 1], "text": "Hall"}])
    after = before.replace(pieces=(before.pieces[0], before.pieces[1].replace(at=(2, 1))))
    old, new = (renderer_for(each, LIGHT) for each in (before, after))
    assert old.label_rects() != new.label_rects()
    view = MapView(old)
    qtbot.addWidget(view)
    view.show()
    view.look_at(old.centre("2,1"), 1)

    def labels():
        rects = (view.mapFromScene(rect).boundingRect() for rect in (*old.label_rects(), *new.label_rects()))
        return [view.viewport().grab(rect).toImage() for rect in rects]

    view.overlays = [GhostOverlay(view, [Suggestion((), Sample(Trial(after), won(1, 1)), Rate(1, 2), None, True)], 0)]
    over_the_old = labels()
    view.set_renderer(new)
    assert over_the_old == labels()
