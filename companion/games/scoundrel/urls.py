from django.urls import path

from companion.games.scoundrel.views import commentary, lobby, play, review

app_name = "scoundrel"
urlpatterns = [
    path("", lobby.home, name="home"),
    path("new/", lobby.new, name="new"),
    path("deal/<int:number>/", lobby.deal, name="deal"),
    path("history/", lobby.history, name="history"),
    path("deleted-heroes/", lobby.deleted_heroes, name="deleted_heroes"),
    path("how-to-play/", lobby.how_to_play, name="how_to_play"),
    path("<int:pk>/", play.game, name="game"),
    path("<int:pk>/act/", play.act, name="act"),
    path("<int:pk>/replay/", play.replay, name="replay"),
    path("<int:pk>/review/", review.step_through, name="review"),
    path("<int:pk>/review/summary/", review.summary, name="review_summary"),
    path("<int:pk>/review/play-on/", review.play_on, name="play_on"),
    path("<int:pk>/moves/", commentary.step_through, name="moves"),
    path("<int:pk>/moves/summary/", commentary.summary, name="moves_summary"),
    path("<int:pk>/moves/retry/", commentary.retry, name="retry"),
]
