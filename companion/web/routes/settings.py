"""A campaign’s settings."""

from django.urls import path

from companion.web.routes.lazy import LazyView

urlpatterns = [
    path("settings/", LazyView("settings.settings"), name="settings"),
    path("settings/shelve/", LazyView("settings.archive"), name="archive"),
    path("settings/export/", LazyView("settings.export_campaign"), name="export"),
]
