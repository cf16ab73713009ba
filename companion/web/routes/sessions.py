"""Game sessions, the journal, and the search."""

from django.urls import path

from companion.web.routes.lazy import LazyView

urlpatterns = [
    path("sessions/", LazyView("sessions.index"), name="sessions"),
    path("sessions/journal/", LazyView("journal.whole"), name="journal"),
    path("sessions/<id:n>/", LazyView("sessions.session"), name="session"),
    path("sessions/<id:n>/recap.md", LazyView("sessions.recap_file"), name="recap-file"),
    path("sessions/<id:n>/edit/", LazyView("sessions.edit_recap"), name="edit-recap"),
    path("previously/", LazyView("sessions.previously"), name="previously"),
    path("search/", LazyView("journal.everything"), name="search"),
]
