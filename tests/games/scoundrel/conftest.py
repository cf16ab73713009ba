import pytest

from companion.games.scoundrel import deals
from companion.games.scoundrel.models import SavedGame
from tests.games.scoundrel.notation import WINNABLE

HOME = "/games/scoundrel/"


@pytest.fixture
def start(client, db):
    """Starts a game through the form: the shared winnable deal, unless told otherwise."""

    def start(**fields):
        fields = {"variant": "standard"} | (fields or {"cards": WINNABLE})
        response = client.post(f"{HOME}new/", fields)
        assert response.status_code == 302, response.context["form"].errors
        return SavedGame.objects.get(pk=response.url.split("/")[-2])

    return start


@pytest.fixture
def act(client):
    """Presses buttons as htmx does, and gives the last reply."""

    def act(saved, buttons, **fields):
        for button in buttons.split():
            data = {"do": button, "version": saved.version} | fields
            response = client.post(f"{HOME}{saved.pk}/act/", data, headers={"HX-Request": "true"})
            saved.refresh_from_db()
        return response

    return act


@pytest.fixture
def shuffle_gives(monkeypatch):
    def rig(*numbers):
        monkeypatch.setattr(deals, "random_number", iter(numbers).__next__)

    return rig
