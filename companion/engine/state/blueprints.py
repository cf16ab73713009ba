"""Making and copying rows. `Model.__init__` and `copy` cost more than most rules do, since they
go field by field and send signals, for which nothing here listens."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from django.db import models
from django.db.models.base import ModelState


class Blueprint:
    def __init__(self, model: type[models.Model]) -> None:
        self.model = model
        fields = model._meta.concrete_fields
        self._defaults = {field.attname: field.get_default() for field in fields}
        self._made_anew: list[tuple[str, Callable[[], Any]]] = [
            (field.attname, field.default)
            for field in fields
            if field.has_default() and callable(field.default) and field.default is not tuple
        ]
        self._columns = {field.name: field.attname for field in fields if field.is_relation}
        self._json = json_fields(model)

    def new(self, pk: int, campaign_id: int, given: Mapping[str, Any]) -> Any:
        values, related = {**self._defaults, **given}, {}
        values["id"], values["campaign_id"] = pk, campaign_id
        for name, make in self._made_anew:
            if name not in given:
                values[name] = make()
        for name in given.keys() & self._columns.keys():
            other = related[name] = values.pop(name)
            values[self._columns[name]] = other and other.id
        if len(values) > len(self._defaults):
            unknown = values.keys() - self._defaults.keys()
            raise TypeError(f"{self.model.__name__} has no field called {unknown.pop()}.")
        return self._row(values, related)

    def copy(self, row: models.Model) -> Any:
        """Its foreign keys lead to the same rows, until a table connects it."""
        twin = self._row(row.__dict__.copy(), row._state.fields_cache.copy())
        twin._state.db, twin._state.adding = row._state.db, row._state.adding
        return twin

    def _row(self, values: dict[str, Any], related: dict[str, Any]) -> Any:
        for name in self._json:
            values[name] = _copied(values[name])
        state = values["_state"] = ModelState()
        state.fields_cache = related
        row = object.__new__(self.model)
        row.__dict__ = values
        return row


blueprint = cache(Blueprint)


def copies(rows: Iterable[models.Model]) -> list[models.Model]:
    return [blueprint(type(row)).copy(row) for row in rows]


def _copied(value: Any) -> Any:
    """JSON has no cycles, and so needs none of `deepcopy`'s costly care."""
    if isinstance(value, dict):
        return {name: _copied(each) for name, each in value.items()}
    return list(map(_copied, value)) if isinstance(value, list) else value


@cache
def json_fields(model: type[models.Model]) -> list[str]:
    """Their values can be changed in place, so whoever keeps one must copy it."""
    return [f.attname for f in model._meta.concrete_fields if isinstance(f, models.JSONField)]
