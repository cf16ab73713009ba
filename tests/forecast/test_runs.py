"""Forecasts in other processes, from the command line and from the pages."""

import json
import re

import pytest

from companion.errors import Refused
from companion.forecast import fight, recent, setups
from companion.forecast.figures import Figures
from companion.forecast.runs import MOST_FIGHTS, Run, Tuner
from companion.models import BestiaryEntry, Encounter

HTMX = {"HX-Request": "true"}


@pytest.fixture
def setup(game):
    game("add Scrap x2")
    return setups.prepare(game.table)


def test_a_seed_gives_the_same_figures_on_any_number_of_cores(setup):
    run = Run(setup, 9, seed=4, workers=2)
    run.wait()
    assert run.figures() == Figures.of([fight.play(setup, 4, n) for n in range(9)], setup.heroes)
    assert [process.returncode for process in run.processes] == [0, 0]


def test_one_that_nobody_asks_about_stops(setup):
    run = Run(setup, MOST_FIGHTS, patience=0.1, workers=1)
    assert run.wait(60)
    assert (run.stopped, run.failed) == (True, False)


def test_a_worker_ends_with_whoever_started_it(setup):
    run = Run(setup, MOST_FIGHTS, workers=1)
    while not run.played and not run.wait(0.05):
        pass
    run.processes[0].stdin.close()  # as the system does when a process dies
    assert run.wait(60)
    with pytest.raises(Refused, match="broke off"):
        run.figures()


def test_the_command_line(app):
    assert "nobody to fight" in app.refusal("forecast")
    assert "No encounter called" in app.refusal("forecast", "Ambush")
    before = app.play("add Scrap")
    assert "from 1 to 100,000" in app.refusal("forecast", "--fights", 0)
    done = app.call("forecast", "--fights", 5, "--seed", 1, "--tactics", "plain", "--json")
    found = json.loads(done.stdout)
    assert (found["fights"], found["won"], found["rating"]) == (5, 1, "trivial")
    assert found["heroes"]["Quill"] == {"unfolding": 0, "unfolded": 0}
    assert app.play() == before


@pytest.fixture
def ask(game, client, monkeypatch):
    monkeypatch.setattr("companion.web.views.forecast.FIGHTS", 3)
    monkeypatch.setattr(recent, "PATIENCE", 120)
    return lambda path, **form: client.post(game.url(f"forecast/{path}/"), form, headers=HTMX).text


def token(html):
    return re.search(r'name="(?:run|trial)" value="(\w+)"', html)[1]


def test_a_page_polls_until_the_figures_are_in_and_a_new_question_stops_the_old(game, client, ask):
    first = token(ask("start", against="block", commands="add Sentry x9"))
    second = token(ask("start", against="block", commands="add Scrap\r\nfight", run=first))
    assert recent.find(game.pk, first, Run).stopped
    recent.find(game.pk, second, Run).wait()
    shown = client.get(game.url("forecast/figures/"), {"run": second}).text
    assert ["<b>Trivial</b>" in shown, "3 fights" in shown, "poll" in shown] == [True, True, False]
    assert "Scrap is defeated" in client.get(game.url("forecast/sample/"), {"run": second}).text


@pytest.mark.parametrize("workers", [1, 2])
def test_a_page_stops_at_the_same_fight_on_any_number_of_cores(game, workers):
    game("add Scrap")
    run = Run(setups.prepare(game.table, tactics="plain"), 400, patience=120, workers=workers)
    run.wait()
    assert (run.figures().fights, run.played, run.failed) == (50, 50, False)


@pytest.mark.parametrize(
    "fights, unfolding, shown, settled",
    [
        (20, 0, False, False),
        (40, 0, True, False),
        (50, 0, True, True),
        (30, 10, False, False),  # within 16 points
        (100, 35, True, True),  # within 9, and fair at both ends
        (100, 48, True, False),  # which may be hard
        (390, 190, True, True),
    ],
)
def test_when_a_rating_is_shown_and_settled(fights, unfolding, shown, settled):
    results = [
        fight.Result(True, False, 3, frozenset("T" * (n < unfolding)), frozenset(), 0)
        for n in range(fights)
    ]
    figures = Figures.of(results, ["T"])
    assert (figures.means_something, figures.is_settled) == (shown, settled)


def test_easier_and_harder_ask_for_the_next_rating(game, ask):
    asked = {"against": "lineup", f"beast_{BestiaryEntry.objects.get(name='Scrap').pk}": 1}
    run = token(ask("start", **asked))
    recent.find(game.pk, run, Run).wait()
    for way, rating in (("harder", "easy"), ("easier", "trivial")):
        tuner = recent.find(game.pk, token(ask("changes", **asked, way=way, run=run)), Tuner)
        tuner.stop()
        assert tuner.wish.rating == rating


def test_a_fight_now_is_there_at_once_and_is_then_tuned(game, ask):
    asked = {"rating": "trivial", "kind": BestiaryEntry.objects.get(name="Scrap").pk}
    first = ask("quarrel/lineup", **asked)
    assert "A first guess" in first and "× Scrap" in first
    recent.find(game.pk, token(first), Tuner).wait()
    tuned = ask("quarrel/lineup", trial=token(first), poll=1)
    assert "Trivial: " in tuned and "poll" not in tuned
    game(re.search(r'name="line" value="([^"]+)"', tuned)[1])
    assert len(game.table.others) == int(re.search(r"(\d+) × Scrap", tuned)[1])


def test_tuning_from_the_command_line(app):
    app.play("add Scrap")
    assert "goes with --tune" in app.refusal("forecast", "--rounds", 3)
    done = app.call("forecast", "--tune", "Trivial", "--tactics", "plain", "--seed", 1, "--json")
    first, *others = json.loads(done.stdout)["offers"]
    assert (first["enemies"], first["rating"], len(others)) == (["1 × Scrap"], "trivial", 0)
    app.play("add Stranger 1 1 1 1")
    assert "Stranger is not in the bestiary" in app.refusal("forecast", "--tune", "fair")


def test_what_cannot_be_forecast_is_explained(game, client, ask):
    beast = f"beast_{BestiaryEntry.objects.get(name='Sentry').pk}"
    assert "nobody to fight" in ask("start", against="table")
    assert "Sentry: Enter a whole number" in ask("start", against="lineup", **{beast: "many"})
    assert "two zones called" in ask("start", against="lineup", zones="A, a", **{beast: 1})
    assert "no longer kept" in client.get(game.url("forecast/figures/"), {"run": "old"}).text


def test_an_encounter_is_saved_with_its_zones_and_starting_places(game, client):
    pk = BestiaryEntry.objects.get(name="Sentry").pk
    form = {"name": "Gate", f"beast_{pk}": 2}
    places = {"zones": ' Road,"Gate, west" , Wall,', "party_zone": 1, f"zone_{pk}": 0}
    client.post(game.url("prep/encounters/new/"), form | places)
    url = game.url(f"prep/encounters/{Encounter.objects.get().pk}/")
    client.post(url, form | {"notes": "From a form that has no zones."})
    game("encounter Gate")
    zones = {name: who["zone"] for name, who in game.state["characters"].items()}
    assert (zones["Tack"], zones["Sentry 2"]) == ("Gate, west", "Road")

    client.post(url, form | {"zones": ""})
    saved = Encounter.objects.get()
    assert (saved.zones, saved.party_zone, saved.lines.get().zone) == ([], 0, None)
