import gc
import shutil

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support", "tests.scenario", "tests.installation")

from companion.store import backups  # noqa: E402
from tests import blank, deals  # noqa: E402
from tests.installation import Forked  # noqa: E402
from tests.party import new_game  # noqa: E402
from tests.support import PARTY  # noqa: E402

pytest_plugins = ["tests.browser.fixtures"]
deals.seed()

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """Browser tests often wait for a poll, so it takes one more worker to keep the cores busy."""
    return (yield) + 1


def pytest_collection_finish():
    """What is imported lasts for good, so searching it for garbage would only slow the tests."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """Django finds its test database there already, with nothing left to migrate."""
    blank.copy_to(connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture
def game(db):
    """A campaign with Tack, Quill and Bastion, and a Sentry and a Scrap in its bestiary."""
    shutil.rmtree(backups.folder(), ignore_errors=True)
    return new_game()


@pytest.fixture
def empty(tmp_path):
    """The program in processes of its own, with a data folder that does not exist yet."""
    installation = Forked(tmp_path / "data")
    yield installation
    installation.stop()


@pytest.fixture(scope="session")
def party_folder(tmp_path_factory):
    installation = Forked(tmp_path_factory.mktemp("party"))
    installation.ok("import", PARTY, "--campaign", "Trial")
    return installation.folder


@pytest.fixture
def app(empty, party_folder):
    """The same, with the party as campaign 1."""
    shutil.copytree(party_folder, empty.folder)
    return empty


@pytest.fixture
def no_queries():
    """Within it, any use of the database fails the test."""

    def refuse(execute, sql, *_):
        pytest.fail(f"A query was made: {sql}")

    return lambda: connection.execute_wrapper(refuse)
