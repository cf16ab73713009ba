import random
import re
from dataclasses import replace

import pytest

from companion.games.scoundrel import deals
from companion.games.scoundrel.coach.advice import play_out
from companion.games.scoundrel.coach.commentary import Cause, Kind, cause, commentary, foreseeable
from companion.games.scoundrel.models import SavedGame
from companion.games.scoundrel.rules import CARDS, Game
from companion.games.scoundrel.words import percent
from tests.games.scoundrel.notation import AMBUSH, LOSS, UNWINNABLE, WINNABLE, game, moves


def notes_on(cards, played):
    return commentary(game(cards).replay(moves(played)), moves(played))


def kinds(note):
    return [kind for kind, _, _ in note.changes()]


def test_punching_with_a_weapon_at_hand_is_a_mistake():
    notes = notes_on(WINNABLE, LOSS)
    assert cause(notes) is Cause.MISTAKES
    assert kinds(notes[3]) == [Kind.MISTAKE]  # the King, barehanded
    assert notes[-1].then == 0


def test_a_sound_flight_into_four_killers_is_bad_luck():
    flight, *rest = notes = notes_on(AMBUSH, "flee AS! AC!")
    assert (cause(notes), flight.cost, kinds(flight)) == (Cause.LUCK, 0, [Kind.BAD_LUCK])
    assert [kinds(note) for note in rest] == [[], []]
    assert not foreseeable(game(AMBUSH), *moves("flee"))


def test_following_the_coach_is_never_a_mistake():
    dealt = Game.deal(deals.numbered(2))
    end, line = play_out(dealt)
    notes = commentary(dealt.replay(line), line)
    assert {note.cost for note in notes} == {0}
    assert notes[-1].then == end.won


@pytest.mark.parametrize("size", [8, 11, 44])
def test_what_a_move_cost_does_not_hang_on_unseen_cards(size):
    rng = random.Random(size)
    position = Game.deal(rng.sample(CARDS, size))
    while not position.over:
        move = rng.choice(position.moves())
        unseen, fled = position.dungeon[: position.hidden], position.dungeon[position.hidden :]
        twin = replace(position, dungeon=(*unseen[::-1], *fled))
        (one,), (other,) = (commentary(p.replay([move]), [move]) for p in (position, twin))
        assert 0 <= one.cost == other.cost <= 1
        position = position.play(move)


def test_throwing_away_a_known_win_costs_everything():
    (note,) = notes_on("AS 10D KS QS JS", "AS!")
    assert (note.cost, note.luck) == (1, 0)


def test_only_a_certainty_reads_as_one():
    assert list(map(percent, (0, 0.001, 0.5, 0.999, 1))) == ["0%", "1%", "50%", "99%", "100%"]


@pytest.mark.parametrize(
    ("cards", "played", "told", "hindsight"),
    [
        (WINNABLE, LOSS, "Mistake at move 4", "was a mistake"),
        (
            AMBUSH,
            "flee AS! AC!",
            "The worst came after move 1: A♠ A♣ K♠ K♣",
            "was no clear mistake",
        ),
        (WINNABLE, "9D give-up", "You gave up</strong> with a chance of", "could still have won"),
    ],
    ids=["mistake", "bad luck", "gave up"],
)
def test_the_result_tells_a_mistake_from_bad_luck(
    start, act, client, cards, played, told, hindsight
):
    saved = start(cards=cards)
    url = saved.get_absolute_url()
    assert f"{url}moves/summary/" in act(saved, played).text
    assert told in client.get(f"{url}moves/summary/").text
    assert hindsight in client.get(f"{url}review/summary/").text


def test_a_deal_that_could_not_be_won_has_one_verdict(start, act, client):
    saved, played = start(cards=UNWINNABLE), "QC! KC!"
    assert Kind.MISTAKE in kinds(notes_on(UNWINNABLE, played)[0])
    act(saved, played)
    url = saved.get_absolute_url()
    for path in ("review/summary/", "moves/summary/", "moves/?step=0", "moves/?step=1"):
        page = client.get(url + path).text
        assert "could not be won" in page
        assert not re.search(r"[Mm]istake|Your moves cost", page)


def test_a_win_is_reviewed_too(start, act, client):
    saved = start(number="2")
    _, line = play_out(saved.position())
    SavedGame.objects.update(moves=" ".join(map(str, line[:-1])))
    act(saved, str(line[-1]))
    page = client.get(f"{saved.get_absolute_url()}moves/summary/").text
    assert "Well played" in page
    assert f"to 100% in {len(line)} moves" in page


def test_going_through_the_moves_and_trying_one_again(start, act, client):
    saved = start()
    act(saved, LOSS)
    url = f"{saved.get_absolute_url()}moves/"
    mistake = client.get(url, {"step": 3})
    assert "A mistake." in mistake.text
    assert str(mistake.context["chosen"]) == "KS!" != str(mistake.context["advised"])
    assert "Move 1:" in client.get(url, {"step": "x"}).text
    assert "<strong>Lost</strong>" in client.get(url, {"step": 999}).text

    assert client.post(f"{url}retry/", {"version": 0, "step": 3}).status_code == 409
    client.post(f"{url}retry/", {"version": saved.version, "step": 3})
    again = SavedGame.objects.exclude(pk=saved.pk).get()
    assert (again.moves, again.assisted, again.finished) == ("7C! 2S! 7H", True, False)


@pytest.mark.parametrize("played", ["9D", "give-up"])
def test_there_is_nothing_to_go_through_in_mid_game_or_without_a_move(start, act, client, played):
    saved = start()
    act(saved, played)
    url = saved.get_absolute_url()
    assert client.get(f"{url}moves/").url == url
    assert client.get(f"{url}moves/summary/").status_code == 204
    assert client.post(f"{url}moves/retry/", {"version": saved.version}).status_code == 409
