"""The GM screen and its dialogs."""

from django.urls import path

from companion.web.views import panels, table

urlpatterns = [
    path("", table.screen, name="table"),
    path("live/", table.poll, name="poll"),
    path("do/", table.command, name="do"),
    path("improvise/", table.improvise, name="improvise"),
    path("panel/health/<id:pk>/", panels.health, name="health-panel"),
    path("panel/character/<id:pk>/", panels.character, name="character-panel"),
    path("panel/moves/<id:pk>/", panels.moves, name="moves-panel"),
    path("panel/attack/<id:pk>/", panels.attack, name="attack-panel"),
    path("panel/aim/<id:pk>/", panels.use, name="aim-panel"),
    path("panel/newcomers/", panels.newcomers, name="newcomers-panel"),
    path("panel/scene/", panels.scene, name="scene-panel"),
    path("panel/pool/", panels.power_cards, name="pool-panel"),
    path("panel/pay/<id:pk>/", panels.pay_condition, name="pay-panel"),
    path("panel/use/<id:pk>/", panels.pay_power, name="use-panel"),
]
