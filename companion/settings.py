"""Django's settings. All that differs between installs comes from the environment."""

import os

from companion import clock, limits, paths

DATA_DIR = paths.data_dir()
SECRET_KEY = paths.stored_key(DATA_DIR / "secret-key")
DEBUG = os.environ.get("COMPANION_DEBUG") == "1"
# `companion --lan` sets these two before serving.
LAN = False
LAN_ORIGIN = ""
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
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2 * limits.BEASTS  # an encounter has a field for each
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "companion.web.templatetags.cards",
                "companion.web.templatetags.icons",
                "companion.web.templatetags.text",
            ],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

STATIC_URL = "/static/"
STATICFILES_DIRS = [paths.STATIC]
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step
FIXTURE_DIRS = [paths.FIXTURES]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "companion.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A writer takes the lock before it reads, so two of them queue instead of failing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

USE_I18N = False
USE_TZ = True
TIME_ZONE = clock.local_zone()  # times are shown as the laptop's clock has them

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
