"""A campaign’s settings."""

from django.urls import path

from companion.web.views import settings

urlpatterns = [
    path("settings/", settings.settings, name="settings"),
    path("settings/shelve/", settings.archive, name="archive"),
    path("settings/export/", settings.export_campaign, name="export"),
]
