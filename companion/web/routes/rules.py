"""The Rules pages."""

from django.urls import path

from companion.web.views import rules

urlpatterns = [
    path("rules/", rules.reference, name="rules"),
    path("rules/house/", rules.house_rules, name="house-rules"),
    path("rules/sheet/", rules.gm_sheet, name="gm-sheet"),
    path("rules/odds/", rules.chances, name="odds"),
]
