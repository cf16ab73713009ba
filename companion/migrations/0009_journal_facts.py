import json
from typing import Any

import companion.models.facts
import django.db.models.deletion
from django.db import migrations, models

from companion.store import version_3

# For each section, its model, the fields that the upgrade reads, and those that it writes.
SECTIONS = {
    "characters": ("Character", "name kind hidden", "copy_of"),
    "effects": ("Effect", "user", "unseen"),
    "proposals": ("Proposal", "hero verb subject targets", "targets power condition"),
    "powers": ("Power", "name owner", ""),
    "condition_kinds": ("ConditionKind", "name", ""),
    "journal": ("JournalEntry", "topic text public verdict hero other_hero", "kind people facts"),
}


def read_old_sentences(apps: Any, schema_editor: Any) -> None:
    tables = {name: apps.get_model("companion", each[0]) for name, each in SECTIONS.items()}
    for campaign in apps.get_model("companion", "Campaign").objects.values_list("pk", flat=True):
        sections = {name: read(tables[name], campaign, SECTIONS[name][1]) for name in SECTIONS}
        for power in sections["powers"].values():
            power["hero"] = power["owner"]
        version_3.upgrade(sections)
        for entry in sections["journal"].values():
            entry["people"] = [list(person.values()) for person in entry["people"]]
        for name, (_, _, written) in SECTIONS.items():
            if written:
                write(schema_editor.connection, tables[name], sections[name], written.split())


def read(model: Any, campaign: int, names: str) -> dict[int, dict[str, Any]]:
    rows = model.objects.filter(campaign=campaign).order_by("pk").values("pk", *names.split())
    return {row["pk"]: row for row in rows}


def write(connection: Any, model: Any, rows: dict[int, dict[str, Any]], names: list[str]) -> None:
    """It is one statement, since years of journal would take the ORM a minute."""
    columns = ", ".join(f'"{model._meta.get_field(name).column}" = %s' for name in names)
    values = ([*(stored(row[name]) for name in names), pk] for pk, row in rows.items())
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {model._meta.db_table} SET {columns} WHERE id = %s", list(values))


def stored(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0008_power_owner'),
    ]

    operations = [
        migrations.AddField(
            model_name='character',
            name='copy_of',
            field=models.CharField(blank=True, default='', max_length=60),
        ),
        migrations.AddField(
            model_name='effect',
            name='unseen',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='journalentry',
            name='facts',
            field=models.JSONField(blank=True, default=dict, validators=[companion.models.facts.check_facts]),
        ),
        migrations.AddField(
            model_name='journalentry',
            name='kind',
            field=models.CharField(blank=True, default='', max_length=30),
        ),
        migrations.AddField(
            model_name='journalentry',
            name='people',
            field=companion.models.facts.PeopleField(blank=True, default=tuple),
        ),
        migrations.AddField(
            model_name='proposal',
            name='condition',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='companion.conditionkind'),
        ),
        migrations.AddField(
            model_name='proposal',
            name='power',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='companion.power'),
        ),
        migrations.AlterField(
            model_name='proposal',
            name='targets',
            field=companion.models.facts.CharacterIdsField(blank=True, default=list),
        ),
        migrations.RunPython(read_old_sentences, migrations.RunPython.noop),
    ]
