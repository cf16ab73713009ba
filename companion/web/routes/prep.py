"""The bestiary, encounters and kinds of condition."""

from django.urls import path

from companion.web.views import prep

urlpatterns = [
    path("prep/", prep.index, name="prep"),
    path("prep/starters/", prep.starters, name="starters"),
    path("prep/enemies/new/", prep.entry, name="bestiary-entry"),
    path("prep/enemies/<id:pk>/", prep.entry, name="bestiary-entry"),
    path("prep/encounters/new/", prep.encounter, name="encounter"),
    path("prep/encounters/<id:pk>/", prep.encounter, name="encounter"),
    path("prep/conditions/standard/", prep.standard_conditions, name="standard-conditions"),
    path("prep/conditions/new/", prep.condition, name="condition"),
    path("prep/conditions/<id:pk>/", prep.condition, name="condition"),
]
