"""Game sessions and the journal."""

from django.urls import path

from companion.web.views import sessions

urlpatterns = [
    path("sessions/", sessions.index, name="sessions"),
    path("sessions/journal/", sessions.journal, name="journal"),
    path("sessions/<id:n>/", sessions.session, name="session"),
    path("sessions/<id:n>/recap.md", sessions.recap_file, name="recap-file"),
]
