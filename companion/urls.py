from django.urls import include, path

from companion.games import views as games

urlpatterns = [
    path("", games.index, name="home"),
    path("games/", games.index, name="games"),
    path("games/scoundrel/", include("companion.games.scoundrel.urls")),
    path("games/delve/", include("companion.games.delve.urls")),
]

handler400 = "companion.web.errors.bad_request"
handler403 = "companion.web.errors.forbidden"
handler404 = "companion.web.errors.not_found"
handler500 = "companion.web.errors.server_error"
