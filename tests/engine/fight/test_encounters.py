import pytest

from companion.engine.campaign import prep
from companion.models import BestiaryEntry


@pytest.fixture(autouse=True)
def encounters(game):
    def save(table):
        counts = {table.fetch(BestiaryEntry)[0].pk: 1}
        prep.save_encounter(table, None, {"name": "Siege", "zones": ["Gate", "Wall"]}, counts)
        prep.save_encounter(table, None, {"name": "Brawl"}, counts)

    game.perform(save)


@pytest.mark.parametrize(
    ("lines", "zones"),
    [
        (["encounter Siege", "fight", "defeat enemies", "fight end"], []),
        (["encounter Siege", "remove enemies"], []),
        (["encounter Siege"], ["Gate", "Wall"]),
        (["encounter Siege", "fight", "defeat enemies"], ["Gate", "Wall"]),
        (["zones Hall, Stair"], ["Hall", "Stair"]),
        (["encounter Siege", "zones Hall, Stair", "remove enemies"], ["Hall", "Stair"]),
    ],
)
def test_an_encounters_zones_go_with_it_and_the_gms_own_stay(game, lines, zones):
    game(*lines, "encounter Brawl")
    assert game.table.scene.zones == zones
