"""Powers that break off, or that must be stopped."""

from companion.engine import tactics
from tests.support import FIGHT


def test_the_journal_says_when_a_powers_user_leaves_in_the_middle(game):
    game(
        *FIGHT, "power Sentry Roar round, all foes: save agility; fail: hurt 1s", "use Sentry roar"
    )
    assert game("remove Sentry") == [
        "Sentry leaves the table.",
        "Sentry’s Roar breaks off, unfinished.",
    ]
    assert game.state["step"] is None


def test_an_action_that_would_set_off_too_much_is_refused(game):
    game(*(f"power Scrap Burst{n} all allies, when defeated: hurt 1s 1d" for n in range(4)))
    game("add Scrap x100")
    assert "more than 3,000 things" in game.refusal('hurt "Scrap 1" 9s')
    game('defeat "Scrap 1"')


def test_only_what_can_be_done_is_suggested(game):
    game("enemy Queen 9 9 9 9", "power Queen Call minor, self: add Scrap x2", "add Queen")
    game("fight Tack=2s Quill=3d Bastion=4h Queen=kc")
    assert tactics.suggestion(game.table).words == "Use Call"
    game.perform(lambda table: setattr(table.scene.turn, "generation", 5))
    assert tactics.suggestion(game.table).words.startswith("Attack")
