from django.urls import path

from .views import invitation, lobby, table

app_name = "delve"
urlpatterns = [
    path("", lobby.home, name="home"),
    path("cards/", lobby.cards, name="cards"),
    path("<int:pk>/delete/", lobby.delete, name="delete"),
    path("<int:pk>/invitation/", invitation.invitation, name="invitation"),
    path("<int:pk>/join/", invitation.join, name="join"),
    path("<int:pk>/<slug:side>/", table.board, name="board"),
    path("<int:pk>/<slug:side>/cards/", lobby.dealt_cards, name="dealt_cards"),
    path("<int:pk>/<slug:side>/follow/", table.follow, name="follow"),
    path("<int:pk>/<slug:side>/act/", table.act, name="act"),
    path("<int:pk>/<slug:side>/rematch/", table.rematch, name="rematch"),
]
