"""Links, the table display and phones."""

from django.urls import path

from companion.web.routes.lazy import LazyView

urlpatterns = [
    path("players/", LazyView("joining.links"), name="links"),
    path("players/<id:pk>/revoke/", LazyView("joining.revoke"), name="revoke"),
    path("display/", LazyView("players.display"), name="display"),
    path("phone/<id:hero_id>/", LazyView("players.phone"), name="phone"),
    path("phone/<id:hero_id>/do/", LazyView("players.act"), name="phone-do"),
]
