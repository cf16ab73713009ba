"""The GM screen and its dialogs."""

from django.urls import path

from companion.web.views import move_panels, panels, table

urlpatterns = [
    path("", table.screen, name="table"),
    path("live/", table.poll, name="poll"),
    path("do/", table.command, name="do"),
    path("improvise/", table.improvise, name="improvise"),
    path("panel/health/<id:pk>/", panels.health, name="health-panel"),
    path("panel/character/<id:pk>/", panels.character, name="character-panel"),
    path("panel/moves/<id:pk>/", move_panels.moves, name="moves-panel"),
    path("panel/attack/<id:pk>/", move_panels.attack, name="attack-panel"),
    path("panel/aim/<id:pk>/", move_panels.use, name="aim-panel"),
    path("panel/newcomers/", panels.newcomers, name="newcomers-panel"),
    path("panel/scene/", panels.scene, name="scene-panel"),
    path("panel/pool/", move_panels.power_cards, name="pool-panel"),
    path("panel/pay/<id:pk>/", move_panels.pay_condition, name="pay-panel"),
    path("panel/use/<id:pk>/", move_panels.pay_power, name="use-panel"),
]
