"""Views that are imported when first asked for, so that the first page need not wait for all."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase


class LazyView:
    def __init__(self, name: str, package: str = "companion.web.views") -> None:
        """`name` is a module of the package, a dot, and a function."""
        self.module, self.function = f"{package}.{name}".rsplit(".", 1)

    def load(self) -> Callable[..., HttpResponseBase]:
        view: Callable[..., HttpResponseBase] = getattr(import_module(self.module), self.function)
        return view

    @property
    def open_to(self) -> object:
        """The gate asks this before the view is called."""
        return getattr(self.load(), "open_to", ())

    def __call__(self, request: HttpRequest, **route: Any) -> HttpResponseBase:
        return self.load()(request, **route)
