"""The bestiary, encounters, kinds of condition and powers."""

from django.urls import path

from companion.web.routes import forecast
from companion.web.routes.lazy import LazyView

urlpatterns = [
    path("prep/", LazyView("prep.index"), name="prep"),
    path("prep/starters/", LazyView("prep.add_starters"), name="starters"),
    path("prep/starters/powers/", LazyView("prep.arm_starters"), name="arm-starters"),
    path("prep/enemies/new/", LazyView("prep.entry"), name="bestiary-entry"),
    path("prep/enemies/<id:pk>/", LazyView("prep.entry"), name="bestiary-entry"),
    path("prep/encounters/new/", LazyView("encounters.edit"), name="encounter"),
    path("prep/encounters/<id:pk>/", LazyView("encounters.edit"), name="encounter"),
    path("prep/enemies/found/", LazyView("encounters.search"), name="bestiary-search"),
    path(
        "prep/conditions/standard/",
        LazyView("prep.standard_conditions"),
        name="standard-conditions",
    ),
    path("prep/conditions/new/", LazyView("prep.condition"), name="condition"),
    path("prep/conditions/<id:pk>/", LazyView("prep.condition"), name="condition"),
    path("prep/powers/", LazyView("powers.shelves"), name="library"),
    path("prep/powers/ours/", LazyView("powers.add_ours"), name="our-powers"),
    path("prep/powers/copy/", LazyView("powers.copy"), name="copy-powers"),
    path("prep/powers/new/", LazyView("powers.new_saved"), name="new-saved-power"),
    path("prep/enemies/<id:pk>/powers/new/", LazyView("powers.new_saved"), name="new-saved-power"),
    path("prep/powers/<id:power_id>/", LazyView("powers.saved"), name="saved-power"),
    path("party/<id:pk>/powers/new/", LazyView("powers.of_character"), name="power"),
    path("party/<id:pk>/powers/<id:power_id>/", LazyView("powers.of_character"), name="power"),
    *forecast.urlpatterns,
]
