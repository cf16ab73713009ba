import pytest

from companion.web.access import GM, STRANGER


@pytest.fixture
def lan(settings, monkeypatch):
    """As under `--lan`. A client is the GM if it has the cookie `host`."""
    settings.LAN, settings.LAN_ORIGIN = True, "http://localhost"
    monkeypatch.setattr(
        "companion.web.access.identify",
        lambda request: GM if "host" in request.COOKIES else STRANGER,
    )
