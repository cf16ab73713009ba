"""The Rules pages."""

from django.urls import path

from companion.web.routes.lazy import LazyView

urlpatterns = [
    path("rules/", LazyView("rules.reference"), name="rules"),
    path("rules/house/", LazyView("rules.house_rules"), name="house-rules"),
    path("rules/sheet/", LazyView("rules.gm_sheet"), name="gm-sheet"),
    path("rules/odds/", LazyView("rules.chances"), name="odds"),
]
