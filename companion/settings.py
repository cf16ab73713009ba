"""Django's settings. All that differs between installs comes from the environment."""

import os
import warnings
from zoneinfo import ZoneInfo

import tzlocal

from companion import FIXTURES, STATIC, limits
from companion import TEMPLATES as TEMPLATE_FOLDER
from companion.store import folder


def _local_zone() -> str:
    """The laptop's time zone. A machine whose zone has no IANA name still starts, on UTC."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        return "UTC"


DATA_DIR = folder.data_dir()
SECRET_KEY = folder.stored_key(DATA_DIR / "secret-key")
DEBUG = os.environ.get("COMPANION_DEBUG") == "1"
# `companion --lan` sets these three before serving.
LAN = False
LAN_ORIGIN = ""  # the one that links and QR codes use
LAN_ORIGINS: dict[str, str] = {}  # all that the GM can choose from, each with its adapter's name
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "companion",
    "companion.games.scoundrel",
    "companion.games.delve",
    "django.contrib.staticfiles",
    "django_htmx",
    "crispy_forms",
    "crispy_bootstrap5",
]
MIDDLEWARE = [
    "django_htmx.middleware.HtmxMiddleware",  # first, since even error pages ask it
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "companion.web.safety.headers",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "companion.web.access.Gate",
    "django.contrib.messages.middleware.MessageMiddleware",
    "companion.web.errors.Explain",
]
ROOT_URLCONF = "companion.urls"
CSRF_COOKIE_NAME = "companion_csrf"  # cookies ignore ports, and other local apps use the default
CSRF_FAILURE_VIEW = "companion.web.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * limits.ROSTER_BYTES  # a preview posts its roster back, encoded
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2 * limits.BESTIARY  # an encounter has a field for each
DATA_UPLOAD_MAX_NUMBER_FILES = limits.PICTURES  # a note comes with its pictures
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_FOLDER],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "companion.web.templatetags.addresses",
                "companion.web.templatetags.adventures",
                "companion.web.templatetags.cards",
                "companion.web.templatetags.icons",
                "companion.web.templatetags.moments",
                "companion.web.templatetags.powers",
                "companion.web.templatetags.text",
            ],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

STATIC_URL = "/static/"
STATICFILES_DIRS = [STATIC]
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step
FIXTURE_DIRS = [FIXTURES]

DATABASES = {
    "default": {
        "ENGINE": "companion.store.backend",
        "NAME": DATA_DIR / "companion.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A writer takes the lock before it reads, so two of them queue instead of failing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": f"PRAGMA journal_mode=WAL; {folder.DURABLE}",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

USE_I18N = False
USE_TZ = True
TIME_ZONE = _local_zone()  # times are shown as the laptop's clock has them

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {
        "file": {
            "class": "logging.handlers.RotatingFileHandler",
            "filename": DATA_DIR / "companion.log",
            "maxBytes": 1_000_000,
            "backupCount": 3,
            "encoding": "utf-8",
            "delay": True,
            "formatter": "dated",
            "level": "ERROR",
        }
    },
    "root": {"handlers": ["file"], "level": "ERROR"},
}
