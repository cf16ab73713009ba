"""Links, the table display and phones."""

from django.urls import path

from companion.web.routes.lazy import LazyView

urlpatterns = [
    path("players/", LazyView("joining.links"), name="links"),
    path("players/<id:pk>/revoke/", LazyView("joining.revoke"), name="revoke"),
    path("players/invite/", LazyView("invitation.invitation"), name="invitation"),
    path("players/waiting/<id:pk>/", LazyView("invitation.answer"), name="answer-applicant"),
    path("join/", LazyView("new_heroes.join"), name="join"),
    path("display/", LazyView("players.display"), name="display"),
    path("phone/<id:hero_id>/", LazyView("players.phone"), name="phone"),
    path("phone/<id:hero_id>/do/", LazyView("players.act"), name="phone-do"),
    path("phone/<id:hero_id>/story/", LazyView("hero_story.story"), name="hero-story"),
    path("phone/<id:hero_id>/story.html", LazyView("hero_story.keepsake"), name="keepsake"),
    path("phone/<id:hero_id>/successor/", LazyView("new_heroes.successor"), name="successor"),
]
