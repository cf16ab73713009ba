"""The forecast, whose code is not loaded until someone asks for one."""

from collections.abc import Callable
from importlib import import_module

from django.http import HttpRequest, HttpResponse
from django.urls import path


def _view(name: str) -> Callable[..., HttpResponse]:
    def view(request: HttpRequest, campaign_id: int) -> HttpResponse:
        found = getattr(import_module("companion.web.views.forecast"), name)
        response: HttpResponse = found(request, campaign_id)
        return response

    return view


urlpatterns = [
    path("forecast/", _view("now"), name="forecast-now"),
    path("forecast/block/", _view("block"), name="forecast-block"),
    path("forecast/start/", _view("start"), name="forecast-start"),
    path("forecast/figures/", _view("figures"), name="forecast-figures"),
    path("forecast/sample/", _view("sample"), name="forecast-sample"),
    path("forecast/changes/", _view("propose"), name="forecast-changes"),
]
