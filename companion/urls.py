from django.urls import include, path

from companion.games import views as games
from companion.web.routes import (
    adventures,
    backups,
    home,
    party,
    players,
    prep,
    rules,
    sessions,
    settings,
    table,
)

_OF_A_CAMPAIGN = (table, adventures, prep, party, sessions, rules, players, settings)
campaign = [route for area in _OF_A_CAMPAIGN for route in area.urlpatterns]

urlpatterns = [
    path("c/<id:campaign_id>/", include(campaign)),
    *home.urlpatterns,
    *backups.urlpatterns,
    path("games/", games.index, name="games"),
    path("games/scoundrel/", include("companion.games.scoundrel.urls")),
    path("games/delve/", include("companion.games.delve.urls")),
]

handler400 = "companion.web.errors.bad_request"
handler403 = "companion.web.errors.forbidden"
handler404 = "companion.web.errors.not_found"
handler500 = "companion.web.errors.server_error"
