"""One campaign's rows in memory. An action changes them, and the store saves the difference."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, Protocol, TypeVar

from django.db import models

from companion import models as stored
from companion.engine.state.blueprints import blueprint, copies
from companion.errors import Refused

Model = TypeVar("Model", bound=models.Model)

# Loaded for every action, so nothing here may grow with a campaign's age. Rows of other models
# take part once they are added or fetched.
LIVE: tuple[type[models.Model], ...] = (
    stored.Scene,
    stored.TableDeck,
    stored.PowerCard,
    stored.Character,
    stored.SuitHP,
    stored.Power,
    stored.ConditionKind,
    stored.Condition,
    stored.Scar,
    stored.Effect,
    stored.Proposal,
    stored.Clock,
    stored.Step,
    stored.MedicineDraw,
)


class Records(Protocol):
    """Hands over the rows that a table was not made with, such as the bestiary and history."""

    def __call__(
        self, model: type[Model], where: Mapping[str, Any], newest: bool = False
    ) -> Iterable[Model]:
        """Those with these values, oldest first; with `newest`, only the last of them."""


def no_records(
    model: type[Model], where: Mapping[str, Any], newest: bool = False
) -> Iterable[Model]:
    return ()


class Ids:
    """New ids, counted on from the highest that each database table has ever had."""

    def __init__(self, highest: Callable[[], Mapping[str, int]] = dict) -> None:
        self._highest = cache(highest)  # not asked for until a row is added
        self._given: dict[str, int] = {}

    def next(self, model: type[models.Model]) -> int:
        name = model._meta.db_table
        self._given[name] = (self._given.get(name) or self._highest().get(name, 0)) + 1
        return self._given[name]

    def highest(self) -> dict[str, int]:
        return {**self._highest(), **self._given}

    def copy(self) -> "Ids":
        highest = self.highest()
        return Ids(lambda: highest)


class Rows:
    def __init__(self, rows: Iterable[models.Model], ids: Ids, records: Records) -> None:
        self.ids, self.records = ids, records
        self.dropped: set[tuple[type[models.Model], int]] = set()
        self._rows: dict[type[models.Model], dict[int, Any]] = defaultdict(dict)
        self._take_in(rows)
        [self.campaign] = self.all(stored.Campaign)

    def all(self, model: type[Model]) -> list[Model]:
        """Oldest first."""
        return list(self._rows[model].values())

    def of(self, owner: models.Model, model: type[Model], column: str) -> list[Model]:
        """Those whose foreign key names `owner`. Django's way to a key is slower."""
        pk, rows = owner.__dict__["id"], self._rows[model]
        return [row for row in rows.values() if row.__dict__[column] == pk] if rows else []

    def every_row(self) -> list[models.Model]:
        return [row for rows in self._rows.values() for row in rows.values()]

    def fetch(self, model: type[Model], **where: Any) -> list[Model]:
        """For a model that is not live: the rows that have these values now, oldest first."""
        self._take_in(self.records(model, where))
        self._rows[model] = dict(sorted(self._rows[model].items()))
        return [row for row in self.all(model) if where.items() <= row.__dict__.items()]

    def load(self, model: type[Model], **where: Any) -> list[Model]:
        """The rows that were stored with these values. Unlike `fetch`, it costs no more when
        thousands of others are here."""
        stored = list(self.records(model, where))
        self._take_in(stored)
        return [self._rows[model][row.pk] for row in stored if row.pk in self._rows[model]]

    def get(self, model: type[Model], pk: int | None) -> Model:
        """The row that a foreign key names, live or not."""
        found: Model = self._rows[model].get(pk or 0) or self.fetch(model, id=pk)[0]
        return found

    def add(self, model: type[Model], **values: Any) -> Model:
        pk = self.ids.next(model)
        row: Model = blueprint(model).new(pk, self.campaign.id, values)
        self._rows[model][pk] = row
        return row

    def drop(self, row: models.Model) -> None:
        """Delete a row, and do to those that refer to it what their `on_delete` says."""
        model, pk = type(row), row.pk
        self._rows[model].pop(pk, None)
        self.dropped.add((model, pk))
        for field in _references_to(model):
            if field.model not in LIVE:
                self.fetch(field.model, **{field.attname: pk})
            for other in self.all(field.model):
                if getattr(other, field.attname) == pk:
                    self._let_go(other, field, row)

    def reconnect(self) -> None:
        """After rows were added with bare ids in their foreign keys."""
        self._connect(self.every_row())

    def copied_rows(self) -> list[models.Model]:
        return copies(self.every_row())

    def _take_in(self, rows: Iterable[models.Model]) -> None:
        """A row that is here already, or was dropped, stays as the action has left it."""
        new = [row for row in rows if not self._knows(type(row), row.pk)]
        for row in new:
            self._rows[type(row)][row.pk] = row
        self._connect(new)

    def _knows(self, model: type[models.Model], pk: int) -> bool:
        return pk in self._rows[model] or (model, pk) in self.dropped

    def _connect(self, rows: Iterable[models.Model]) -> None:
        """Point each foreign key at the row that is here, so that `step.who` needs no query."""
        for row in rows:
            related = row._state.fields_cache
            for name, column, model in _references_from(type(row)):
                if other := self._rows[model].get(row.__dict__[column]):
                    related[name] = other

    def _let_go(self, other: models.Model, field: Any, dropped: models.Model) -> None:
        if field.remote_field.on_delete is models.CASCADE:
            self.drop(other)
        elif field.remote_field.on_delete is models.SET_NULL:
            setattr(other, field.name, None)
        else:
            raise Refused(f"{dropped} is still in use, and cannot be deleted.")


@cache
def _references_from(model: type[models.Model]) -> list[tuple[str, str, Any]]:
    keys = (field for field in model._meta.concrete_fields if field.is_relation)
    return [(key.name, key.attname, key.related_model) for key in keys if key.name != "campaign"]


@cache
def _references_to(model: type[models.Model]) -> list[Any]:
    relations: Any = model._meta.get_fields(include_hidden=True)
    return [relation.field for relation in relations if relation.one_to_many]
