"""Links, the table display and phones."""

from django.urls import path

from companion.web.views import joining, players

urlpatterns = [
    path("players/", joining.links, name="links"),
    path("players/<id:pk>/revoke/", joining.revoke, name="revoke"),
    path("display/", players.display, name="display"),
    path("phone/<id:hero_id>/", players.phone, name="phone"),
    path("phone/<id:hero_id>/do/", players.act, name="phone-do"),
]
