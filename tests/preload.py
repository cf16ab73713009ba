"""What the process behind `forks` does once: it loads the program, and forgets its data folder."""

import gc
import os
import pkgutil
import sys
import tempfile
from importlib import import_module

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections
from django.template.loader import get_template
from django.utils.functional import empty

import companion
from tests import blank


def load():
    django.setup()
    for module in pkgutil.walk_packages(companion.__path__, "companion."):
        if not module.name.endswith(("__main__", ".training")):
            import_module(module.name)
    for path in companion.TEMPLATES.rglob("*.html"):
        get_template(path.relative_to(companion.TEMPLATES).as_posix())


def migrate(*words, **options):
    """A new database is copied. One that has tables is truly migrated."""
    if connection.introspection.table_names():
        call_command(*words, **options)
    else:
        blank.copy_to(connection.settings_dict["NAME"])


def forget_settings():
    """Each fork reads them afresh, once its command line has named a folder."""
    del connections["default"], connections.settings, sys.modules["companion.settings"]
    connections._settings = None
    settings._wrapped = empty


with tempfile.TemporaryDirectory() as folder:
    os.environ.update(COMPANION_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="companion.settings")
    load()
import_module("companion.store.database").call_command = migrate
import_module("tests.deals").seed()
forget_settings()
gc.freeze()
