"""No typed line can do anything but act or be refused cleanly."""

from django.db import transaction
from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.commands import COMMANDS
from companion.errors import Refused
from companion.web.presenters import gm
from tests.support import FIGHT

WORDS = """Tack ta quill Sentry scrap heroes enemies @1 @99999999999999999999 slowed stacked by vs
    7h 2s ks 10c 1h joker: joker:Tack Quill=9h = , " ' “ ½ 1/2 1.5s 0 -1 +3 +999999999999 x3 x0 x999
    ² ٣ 1e9 nan 999s 1,5 hidden ally end force start all pass fail upper lower far scene round
    spades max sheet armor jokers unfolding tricks finesse major on off auto table-level # \\ %s {}
    3 3 3 3 ß İ""".split()  # noqa: SIM905
word = st.sampled_from(WORDS) | st.text(max_size=8)
line = st.text(max_size=40) | st.builds(
    lambda verb, words, gap: f"{verb} {gap.join(words)}",
    st.sampled_from(sorted(COMMANDS)),
    st.lists(word, max_size=6),
    st.sampled_from([" ", " ", " ", ",", "", "  "]),
)
SITUATIONS = [
    (),
    FIGHT,
    (*FIGHT, "inflict Tack slowed by Sentry"),
    (*FIGHT, "attack Tack Sentry", "ok 10h 2h 3h"),
    (*FIGHT, "award 9h", "hurt Quill 9s 9d 9c 9h", "next", "ok", "ok 3s", "next", "5h", "6c"),
]


def test_any_line_acts_or_is_refused(game):
    for situation in SITUATIONS:
        with transaction.atomic():
            game(*situation)
            try_lines(game)
            transaction.set_rollback(True)


def try_lines(game):
    before = game.state

    @settings(max_examples=250)
    @given(line)
    @example("add " + "x" * 3000)
    @example("note \ud800\x00")
    @example("add Guard 1 1 1 1 x" + "9" * 900)
    @example("draw +" + "9" * 900)
    def check(text):
        with transaction.atomic():
            try:
                game(text)
            except Refused as refusal:
                assert str(refusal)
                assert game.state == before
            else:
                assert game.faults() == []
                assert gm.render(game.table)
            transaction.set_rollback(True)

    check()
