"""The bestiary, encounters, kinds of condition and powers."""

from django.urls import path

from companion.web.routes import forecast
from companion.web.views import encounters, powers, prep

urlpatterns = [
    path("prep/", prep.index, name="prep"),
    path("prep/starters/", prep.add_starters, name="starters"),
    path("prep/starters/powers/", prep.arm_starters, name="arm-starters"),
    path("prep/enemies/new/", prep.entry, name="bestiary-entry"),
    path("prep/enemies/<id:pk>/", prep.entry, name="bestiary-entry"),
    path("prep/encounters/new/", encounters.edit, name="encounter"),
    path("prep/encounters/<id:pk>/", encounters.edit, name="encounter"),
    path("prep/enemies/found/", encounters.search, name="bestiary-search"),
    path("prep/conditions/standard/", prep.standard_conditions, name="standard-conditions"),
    path("prep/conditions/new/", prep.condition, name="condition"),
    path("prep/conditions/<id:pk>/", prep.condition, name="condition"),
    path("prep/powers/", powers.shelves, name="library"),
    path("prep/powers/ours/", powers.add_ours, name="our-powers"),
    path("prep/powers/copy/", powers.copy, name="copy-powers"),
    path("prep/powers/new/", powers.new_saved, name="new-saved-power"),
    path("prep/enemies/<id:pk>/powers/new/", powers.new_saved, name="new-saved-power"),
    path("prep/powers/<id:power_id>/", powers.saved, name="saved-power"),
    path("party/<id:pk>/powers/new/", powers.of_character, name="power"),
    path("party/<id:pk>/powers/<id:power_id>/", powers.of_character, name="power"),
    *forecast.urlpatterns,
]
