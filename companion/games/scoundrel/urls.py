from functools import partial

from django.urls import path

from companion.web.routes.lazy import LazyView

view = partial(LazyView, package="companion.games.scoundrel.views")

app_name = "scoundrel"
urlpatterns = [
    path("", view("lobby.home"), name="home"),
    path("new/", view("lobby.new"), name="new"),
    path("deal/<int:number>/", view("lobby.deal"), name="deal"),
    path("history/", view("lobby.history"), name="history"),
    path("deleted-heroes/", view("lobby.deleted_heroes"), name="deleted_heroes"),
    path("how-to-play/", view("lobby.how_to_play"), name="how_to_play"),
    path("<int:pk>/", view("play.game"), name="game"),
    path("<int:pk>/act/", view("play.act"), name="act"),
    path("<int:pk>/replay/", view("play.replay"), name="replay"),
    path("<int:pk>/review/", view("review.step_through"), name="review"),
    path("<int:pk>/review/summary/", view("review.summary"), name="review_summary"),
    path("<int:pk>/review/play-on/", view("review.play_on"), name="play_on"),
    path("<int:pk>/moves/", view("commentary.step_through"), name="moves"),
    path("<int:pk>/moves/summary/", view("commentary.summary"), name="moves_summary"),
    path("<int:pk>/moves/retry/", view("commentary.retry"), name="retry"),
]
