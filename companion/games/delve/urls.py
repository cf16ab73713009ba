from functools import partial

from django.urls import path

from companion.web.routes.lazy import LazyView

view = partial(LazyView, package="companion.games.delve.views")

app_name = "delve"
urlpatterns = [
    path("", view("lobby.home"), name="home"),
    path("cards/", view("lobby.cards"), name="cards"),
    path("<int:pk>/delete/", view("lobby.delete"), name="delete"),
    path("<int:pk>/invitation/", view("invitation.invitation"), name="invitation"),
    path("<int:pk>/join/", view("invitation.join"), name="join"),
    path("<int:pk>/<slug:side>/", view("table.board"), name="board"),
    path("<int:pk>/<slug:side>/cards/", view("lobby.dealt_cards"), name="dealt_cards"),
    path("<int:pk>/<slug:side>/follow/", view("table.follow"), name="follow"),
    path("<int:pk>/<slug:side>/act/", view("table.act"), name="act"),
    path("<int:pk>/<slug:side>/rematch/", view("table.rematch"), name="rematch"),
]
