import pytest

from algorithms.data.generators import Recipe
from algorithms.playback.frame import Request
from algorithms.playback.player import Player
from algorithms.playback.viewport import Region
from algorithms.studies.field import Field
from tests.driver import scene_of

STUDIES = (Field(Region().on_screen(40, 40)),)


@pytest.mark.parametrize(("step", "C"), [(4, 1), (3, 1), (9, 1), (4, 5)])
def test_anticipating_a_step_never_changes_what_is_shown(step, C):
    scene, player = scene_of("kernel-svm", Recipe("moons", 30)), Player()
    player.final_frame(first := Request(scene, 3, STUDIES))
    assert len(list(player.anticipate(first))) == 1
    request = Request(scene.tuned(C=C), step, STUDIES)
    shown, fresh = (each.final_frame(request) for each in (player, Player()))
    assert shown.state.step == step
    assert shown.result(Field).values.tolist() == fresh.result(Field).values.tolist()
