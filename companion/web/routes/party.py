"""Sheets, rosters and scar history."""

from django.urls import path

from companion.web.views import files, party, scars

urlpatterns = [
    path("party/", party.party, name="party"),
    path("party/new/", party.new_hero, name="new-hero"),
    path("party/build/", party.new_hero, {"guided": True}, name="build-hero"),
    path("party/roster/", files.import_roster, name="import-roster"),
    path("party/roster.csv", files.export_roster, name="export-roster"),
    path("party/import/", files.import_hero, name="import-hero"),
    path("party/<id:pk>/", party.sheet, name="sheet"),
    path("party/<id:pk>/edit/<slug:name>/", party.section, name="section"),
    path("party/<id:pk>/delete/", party.delete_hero, name="delete-hero"),
    path("party/<id:pk>/powers/new/", party.power, name="power"),
    path("party/<id:pk>/powers/<id:power_id>/", party.power, name="power"),
    path("party/<id:pk>/scars/", scars.of_hero, name="hero-scars"),
    path("party/<id:pk>/export/", files.export_hero, name="export-hero"),
    path("enemies/<id:pk>/", party.edit_enemy, name="edit-enemy"),
    path("scars/", scars.history, name="scars"),
    path("scars/history.csv", scars.history_csv, name="scars-csv"),
    path("scars/marking/", scars.marking_list, name="marking"),
    path("scars/memorial/", scars.memorial, name="memorial"),
    path("scars/<id:pk>/", scars.edit, name="scar"),
]
