"""A campaign’s settings."""

from django.urls import path

from companion.web.views import files

urlpatterns = [
    path("settings/", files.settings, name="settings"),
    path("settings/shelve/", files.archive, name="archive"),
    path("settings/export/", files.export_campaign, name="export"),
]
