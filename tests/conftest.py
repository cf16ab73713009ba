import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from tests.support import Game  # noqa: E402

pytest_plugins = ["tests.browser.fixtures"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture
def game(db):
    """A campaign with Tack, Quill and Bastion, and a Sentry and a Scrap in its bestiary."""
    return Game.with_party()
