"""The GM screen and its dialogs."""

from django.urls import path

from companion.web.routes.lazy import LazyView

urlpatterns = [
    path("", LazyView("table.screen"), name="table"),
    path("live/", LazyView("table.poll"), name="poll"),
    path("do/", LazyView("table.command"), name="do"),
    path("improvise/", LazyView("table.improvise"), name="improvise"),
    path("panel/health/<id:pk>/", LazyView("panels.health"), name="health-panel"),
    path("panel/correct/<id:pk>/", LazyView("panels.correction"), name="correction-panel"),
    path("panel/character/<id:pk>/", LazyView("panels.character"), name="character-panel"),
    path("panel/moves/<id:pk>/", LazyView("move_panels.moves"), name="moves-panel"),
    path("panel/attack/<id:pk>/", LazyView("move_panels.attack"), name="attack-panel"),
    path("panel/aim/<id:pk>/", LazyView("move_panels.use"), name="aim-panel"),
    path("panel/newcomers/", LazyView("panels.newcomers"), name="newcomers-panel"),
    path("panel/scene/", LazyView("panels.scene"), name="scene-panel"),
    path("panel/cards/", LazyView("asking.cards"), name="cards-panel"),
    path("panel/cards/tables/", LazyView("asking.random_tables"), name="random-tables"),
    path("panel/cards/ours/", LazyView("asking.our_tables"), name="our-tables"),
    path("panel/open/", LazyView("asking.loose_ends"), name="open-panel"),
    path("panel/pool/", LazyView("move_panels.power_cards"), name="pool-panel"),
    path("panel/pay/<id:pk>/", LazyView("move_panels.pay_condition"), name="pay-panel"),
    path("panel/use/<id:pk>/", LazyView("move_panels.pay_power"), name="use-panel"),
]
