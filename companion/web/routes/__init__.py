"""The routes, a module for each area. `companion.urls` joins them."""

from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    regex = "[0-9]{1,15}"  # any longer would overflow SQLite


register_converter(IdConverter, "id")
