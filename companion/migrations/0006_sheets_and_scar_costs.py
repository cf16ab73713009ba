from typing import Any

import companion.models.characters
import companion.models.fields
import django.core.validators
import django.utils.timezone
from django.db import migrations, models

from companion.rules.scar_texts import facts_in


def read_old_history(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("companion", "ScarEvent").objects
    rows = list(events.order_by("pk").values_list("pk", "hero_id", "card", "kind", "text"))
    for row, facts in zip(rows, facts_in(row[1:] for row in rows)):
        if any(facts.values()):
            events.filter(pk=row[0]).update(**facts)


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0005_story'),
    ]

    operations = [
        migrations.AddField(
            model_name='character',
            name='gains',
            field=models.JSONField(blank=True, default=dict, validators=[companion.models.characters.check_gains]),
        ),
        migrations.AddField(
            model_name='character',
            name='proposed',
            field=models.JSONField(blank=True, default=dict, validators=[companion.models.characters.check_proposed]),
        ),
        migrations.AddField(
            model_name='character',
            name='raised',
            field=models.JSONField(blank=True, default=list, validators=[companion.models.characters.check_raised]),
        ),
        migrations.AddField(
            model_name='character',
            name='weapon_power',
            field=models.CharField(blank=True, default='', max_length=60),
        ),
        migrations.AddField(
            model_name='scarevent',
            name='damage',
            field=models.IntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1998)]),
        ),
        migrations.AddField(
            model_name='scarevent',
            name='former',
            field=models.IntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1000000)]),
        ),
        migrations.AddField(
            model_name='scarevent',
            name='helpers',
            field=models.JSONField(blank=True, default=list, validators=[companion.models.fields.check_names]),
        ),
        migrations.AddField(
            model_name='scarevent',
            name='lost',
            field=models.IntegerField(default=0, validators=[django.core.validators.MinValueValidator(-1998), django.core.validators.MaxValueValidator(1998)]),
        ),
        migrations.AddField(
            model_name='scarevent',
            name='suit',
            field=models.IntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(3)]),
        ),
        migrations.AddField(
            model_name='scarevent',
            name='turned',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='scarevent',
            name='was_on',
            field=companion.models.fields.OptionalCardField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name='scarevent',
            name='at',
            field=models.DateTimeField(blank=True, default=django.utils.timezone.now, null=True),
        ),
        migrations.RunPython(read_old_history, migrations.RunPython.noop),
    ]
