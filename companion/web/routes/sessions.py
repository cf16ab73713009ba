"""Game sessions, the journal, and the search."""

from django.urls import path

from companion.web.views import journal, sessions

urlpatterns = [
    path("sessions/", sessions.index, name="sessions"),
    path("sessions/journal/", journal.whole, name="journal"),
    path("sessions/<id:n>/", sessions.session, name="session"),
    path("sessions/<id:n>/recap.md", sessions.recap_file, name="recap-file"),
    path("sessions/<id:n>/edit/", sessions.edit_recap, name="edit-recap"),
    path("previously/", sessions.previously, name="previously"),
    path("search/", journal.everything, name="search"),
]
