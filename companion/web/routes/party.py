"""Sheets, rosters and scar history."""

from django.urls import path

from companion.web.views import files, own_sheet, party, scars

_WORKBOOK = {"as_workbook": True}

urlpatterns = [
    path("party/", party.party, name="party"),
    path("party/new/", party.new_hero, name="new-hero"),
    path("party/build/", party.new_hero, {"guided": True}, name="build-hero"),
    path("party/roster/", files.import_roster, name="import-roster"),
    path("party/roster.csv", files.export_roster, name="export-roster"),
    path("party/roster.xlsx", files.export_roster, _WORKBOOK, name="export-workbook"),
    path("party/import/", files.import_hero, name="import-hero"),
    path("party/<id:pk>/", party.sheet, name="sheet"),
    path("party/<id:pk>/edit/<slug:name>/", party.section, name="section"),
    path("party/<id:pk>/delete/", party.delete_hero, name="delete-hero"),
    path("party/<id:pk>/scars/", scars.of_hero, name="hero-scars"),
    path("party/<id:pk>/scars/give-back/", scars.give_back, name="give-back"),
    path("party/<id:pk>/proposal/", own_sheet.settle, name="settle-sheet"),
    path("phone/<id:hero_id>/sheet/", own_sheet.edit, name="own-sheet"),
    path("party/<id:pk>/export/", files.export_hero, name="export-hero"),
    path("enemies/<id:pk>/", party.edit_enemy, name="edit-enemy"),
    path("scars/", scars.history, name="scars"),
    path("scars/history.csv", scars.history_file, name="scars-csv"),
    path("scars/history.xlsx", scars.history_file, _WORKBOOK, name="scars-xlsx"),
    path("scars/marking/", scars.marking_list, name="marking"),
    path("scars/memorial/", scars.memorial, name="memorial"),
    path("scars/<id:pk>/", scars.edit, name="scar"),
]
