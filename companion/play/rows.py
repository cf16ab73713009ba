"""The rows that an action works on. It changes them in memory; the difference is its undo."""

from collections import defaultdict
from functools import cache
from typing import Any

from django.db import models

from companion import models as stored
from companion.play import sql
from companion.play.sql import Change, Model, layout

# Loaded for every action. Nothing here may grow with a campaign's age, so a row of any other
# model takes part only once it is added or tracked.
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
    stored.Step,
    stored.MedicineDraw,
)


class Rows:
    def __init__(self, campaign_id: int) -> None:
        self._rows: dict[type[models.Model], dict[int, Any]] = defaultdict(dict)
        self._before: dict[tuple[type[models.Model], int], tuple[Any, ...] | None] = {}
        self._last_ids: dict[str, int] | None = None
        found = layout(stored.Campaign).select("id = %s", campaign_id)
        if not found:
            raise stored.Campaign.DoesNotExist
        self.campaign = self.track(found[0])
        for model in LIVE:
            for row in layout(model).select("campaign_id = %s ORDER BY id", campaign_id):
                self.track(row)
        self.reconnect()

    def all(self, model: type[Model]) -> list[Model]:
        """Oldest first."""
        return list(self._rows[model].values())

    def track(self, row: Model) -> Model:
        """This row as the action has it, with any change to it saved and undoable."""
        key = model, pk = type(row), row.pk
        if key not in self._before:
            self._before[key] = layout(model).snapshot(row)
            self._rows[model][pk] = row
        return self._rows[model].get(pk, row)  # type: ignore[no-any-return]

    def fetch(self, model: type[Model], **where: Any) -> list[Model]:
        """This campaign's stored rows of a model that is not live, tracked."""
        found = model._default_manager.filter(campaign=self.campaign, **where).order_by("pk")
        return [self.track(row) for row in found]

    def add(self, model: type[Model], **values: Any) -> Model:
        if self._last_ids is None:
            self._last_ids = sql.last_ids()  # the door holds the write lock, so these stay free
        table = layout(model).table
        pk = self._last_ids[table] = self._last_ids.get(table, 0) + 1
        self._before[model, pk] = None
        self._rows[model][pk] = row = model(id=pk, campaign_id=self.campaign.pk, **values)
        return row

    def drop(self, row: models.Model) -> None:
        """Delete a row, and do to those that refer to it what their `on_delete` says."""
        self._rows[type(row)].pop(self.track(row).pk, None)
        for field in _references_to(type(row)):
            if field.model not in LIVE:
                self.fetch(field.model, **{field.attname: row.pk})
            for other in self.all(field.model):
                if getattr(other, field.attname) != row.pk:
                    continue
                if field.remote_field.on_delete is models.CASCADE:
                    self.drop(other)
                else:
                    setattr(other, field.name, None)

    def changes(self) -> list[Change]:
        found = []
        for (model, pk), before in self._before.items():
            row = self._rows[model].get(pk)
            after = layout(model).snapshot(row) if row else None
            if after != before:
                found.append(layout(model).change(pk, before, after))
        return found

    def reconnect(self) -> None:
        """Point each foreign key at the row loaded here, so that `step.who` costs no query."""
        for model in LIVE:
            for field in layout(model).references:
                if field.name == "campaign":
                    continue
                others = self._rows[field.related_model]  # type: ignore[index]
                for row in self._rows[model].values():
                    row._state.fields_cache[field.name] = others.get(row.__dict__[field.attname])


@cache
def _references_to(model: type[models.Model]) -> list[Any]:
    relations: Any = model._meta.get_fields(include_hidden=True)
    return [relation.field for relation in relations if relation.one_to_many]
