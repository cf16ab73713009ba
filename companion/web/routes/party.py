"""Sheets, rosters and scar history."""

from django.urls import path

from companion.web.routes.lazy import LazyView

_WORKBOOK = {"as_workbook": True}

urlpatterns = [
    path("party/", LazyView("party.party"), name="party"),
    path("party/new/", LazyView("party.new_hero"), name="new-hero"),
    path("party/build/", LazyView("party.new_hero"), {"guided": True}, name="build-hero"),
    path("party/ready/", LazyView("invitation.ready_hero"), name="ready-hero"),
    path("party/roster/", LazyView("files.import_roster"), name="import-roster"),
    path("party/roster.csv", LazyView("files.export_roster"), name="export-roster"),
    path("party/roster.xlsx", LazyView("files.export_roster"), _WORKBOOK, name="export-workbook"),
    path("party/import/", LazyView("files.import_hero"), name="import-hero"),
    path("party/<id:pk>/", LazyView("party.sheet"), name="sheet"),
    path("party/<id:pk>/edit/<slug:name>/", LazyView("party.section"), name="section"),
    path("party/<id:pk>/delete/", LazyView("party.delete_hero"), name="delete-hero"),
    path("party/<id:pk>/scars/", LazyView("scars.of_hero"), name="hero-scars"),
    path("party/<id:pk>/scars/give-back/", LazyView("scars.give_back"), name="give-back"),
    path("party/<id:pk>/proposal/", LazyView("own_sheet.settle"), name="settle-sheet"),
    path("party/<id:pk>/level/", LazyView("own_sheet.settle_gain"), name="settle-gain"),
    path("phone/<id:hero_id>/level/", LazyView("own_sheet.choose_gain"), name="choose-gain"),
    path("phone/<id:hero_id>/sheet/", LazyView("own_sheet.edit"), name="own-sheet"),
    path("party/<id:pk>/export/", LazyView("files.export_hero"), name="export-hero"),
    path("enemies/<id:pk>/", LazyView("party.edit_enemy"), name="edit-enemy"),
    path("scars/", LazyView("party.party"), name="scars"),
    path("scars/history.csv", LazyView("scars.history_file"), name="scars-csv"),
    path("scars/history.xlsx", LazyView("scars.history_file"), _WORKBOOK, name="scars-xlsx"),
    path("scars/marking/", LazyView("scars.marking_list"), name="marking"),
    path("scars/memorial/", LazyView("scars.memorial"), name="memorial"),
    path("scars/<id:pk>/", LazyView("scars.edit"), name="scar"),
]
