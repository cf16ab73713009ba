from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from companion.games import views as games
from companion.views import (
    backups,
    files,
    home,
    joining,
    panels,
    party,
    players,
    prep,
    rules,
    scars,
    sessions,
    table,
)


class IdConverter(IntConverter):
    regex = "[0-9]{1,15}"  # any longer would overflow SQLite


register_converter(IdConverter, "id")

campaign = [
    path("", table.screen, name="table"),
    path("live/", table.poll, name="poll"),
    path("do/", table.command, name="do"),
    path("improvise/", table.improvise, name="improvise"),
    path("panel/health/<id:pk>/", panels.health),
    path("panel/character/<id:pk>/", panels.character),
    path("panel/newcomers/", panels.newcomers),
    path("panel/scene/", panels.scene),
    path("panel/pool/", panels.power_cards),
    path("panel/pay/<id:pk>/", panels.pay_condition),
    path("panel/use/<id:pk>/", panels.pay_power),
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
    path("sessions/", sessions.index, name="sessions"),
    path("sessions/journal/", sessions.journal, name="journal"),
    path("sessions/<id:n>/", sessions.session, name="session"),
    path("sessions/<id:n>/recap.md", sessions.recap_file, name="recap-file"),
    path("prep/", prep.index, name="prep"),
    path("prep/starters/", prep.starters, name="starters"),
    path("prep/enemies/new/", prep.beast, name="beast"),
    path("prep/enemies/<id:pk>/", prep.beast, name="beast"),
    path("prep/encounters/new/", prep.encounter, name="encounter"),
    path("prep/encounters/<id:pk>/", prep.encounter, name="encounter"),
    path("prep/conditions/new/", prep.condition, name="condition"),
    path("prep/conditions/<id:pk>/", prep.condition, name="condition"),
    path("rules/", rules.reference, name="rules"),
    path("rules/house/", rules.house_rules, name="house-rules"),
    path("rules/sheet/", rules.gm_sheet, name="gm-sheet"),
    path("rules/odds/", rules.chances, name="odds"),
    path("players/", joining.links, name="links"),
    path("players/<id:pk>/revoke/", joining.revoke, name="revoke"),
    path("display/", players.display, name="display"),
    path("phone/<id:hero_id>/", players.phone, name="phone"),
    path("phone/<id:hero_id>/do/", players.act, name="phone-do"),
    path("settings/", files.settings, name="settings"),
    path("settings/shelve/", files.shelve, name="shelve"),
    path("settings/export/", files.export_campaign, name="export"),
]

urlpatterns = [
    path("c/<id:campaign_id>/", include(campaign)),
    path("", home.home, name="home"),
    path("campaigns/new/", home.create, name="new-campaign"),
    path("campaigns/example/", home.create_example, name="example"),
    path("campaigns/import/", home.bring_in, name="import-campaign"),
    path("roster.csv", files.roster_template, name="roster-template"),
    path("backups/", backups.index, name="backups"),
    path("backups/<str:name>/", backups.download, name="backup"),
    path("backups/<str:name>/restore/", backups.restore, name="restore"),
    path("games/", games.index, name="games"),
    path("games/scoundrel/", include("companion.games.scoundrel.urls")),
    path("games/delve/", include("companion.games.delve.urls")),
]

handler400 = "companion.web.errors.bad_request"
handler403 = "companion.web.errors.forbidden"
handler404 = "companion.web.errors.not_found"
handler500 = "companion.web.errors.server_error"
