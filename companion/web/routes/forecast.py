"""The forecast."""

from django.urls import path

from companion.web.routes.lazy import LazyView

urlpatterns = [
    path("forecast/", LazyView("forecast.now"), name="forecast-now"),
    path("forecast/block/", LazyView("forecast.block"), name="forecast-block"),
    path("forecast/start/", LazyView("forecast.start"), name="forecast-start"),
    path("forecast/figures/", LazyView("forecast.figures"), name="forecast-figures"),
    path("forecast/sample/", LazyView("forecast.sample"), name="forecast-sample"),
    path("forecast/changes/", LazyView("tuning.offers"), name="forecast-changes"),
    path("forecast/quarrel/", LazyView("tuning.quarrel"), name="quarrel-panel"),
    path("forecast/quarrel/lineup/", LazyView("tuning.quarrel_lineup"), name="quarrel-lineup"),
]
