import re
from typing import Any

import companion.models.fields
import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


def work_out_new_values(apps: Any, schema_editor: Any) -> None:
    """Scene names were only in the journal's words; Slowed and Stacked were only reminders."""
    for entry in apps.get_model("companion", "JournalEntry").objects.filter(topic="scene"):
        name = re.fullmatch(r"(New scene:|This scene is called) (.*)\.", entry.text)
        entry.scene = name[2] if name else ""
        entry.new_scene = not entry.text.startswith("This scene is called ")
        entry.save()
    kinds = apps.get_model("companion", "ConditionKind").objects
    kinds.filter(name__iexact="slowed").update(boosts="speed -1")
    kinds.filter(name__iexact="stacked").update(stops_movement=True)


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0002_plain_names'),
    ]

    operations = [
        migrations.AddField(
            model_name='bestiaryentry',
            name='attack_with',
            field=models.CharField(blank=True, choices=[('strength', 'Strength'), ('agility', 'Agility'), ('vitality', 'Vitality'), ('intelligence', 'Intelligence'), ('intuition', 'Intuition'), ('conviction', 'Conviction'), ('brute', 'Brute'), ('athletics', 'Athletics'), ('finesse', 'Finesse'), ('stealth', 'Stealth'), ('grit', 'Grit'), ('knowledge', 'Knowledge'), ('investigation', 'Investigation'), ('detection', 'Detection'), ('craft', 'Craft'), ('performance', 'Performance'), ('sway', 'Sway')], default='', max_length=20),
        ),
        migrations.AddField(
            model_name='bestiaryentry',
            name='reach',
            field=models.CharField(choices=[('close', 'Close'), ('near', 'Near'), ('far', 'Far'), ('any', 'Any')], default='any', max_length=20),
        ),
        migrations.AddField(
            model_name='bestiaryentry',
            name='speed',
            field=models.IntegerField(default=2, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(6)]),
        ),
        migrations.AddField(
            model_name='bestiaryentry',
            name='temper',
            field=models.CharField(blank=True, choices=[('nearest', 'Nearest'), ('weakest', 'Weakest'), ('vengeful', 'Vengeful'), ('anyone', 'Anyone')], default='', max_length=20),
        ),
        migrations.AddField(
            model_name='campaign',
            name='guided_turns',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='campaign',
            name='phone_moves',
            field=models.CharField(choices=[('propose', 'Proposed, for the GM to accept'), ('play', 'Played at once'), ('off', 'Not allowed')], default='propose', max_length=20),
        ),
        migrations.AddField(
            model_name='character',
            name='attack_with',
            field=models.CharField(blank=True, choices=[('strength', 'Strength'), ('agility', 'Agility'), ('vitality', 'Vitality'), ('intelligence', 'Intelligence'), ('intuition', 'Intuition'), ('conviction', 'Conviction'), ('brute', 'Brute'), ('athletics', 'Athletics'), ('finesse', 'Finesse'), ('stealth', 'Stealth'), ('grit', 'Grit'), ('knowledge', 'Knowledge'), ('investigation', 'Investigation'), ('detection', 'Detection'), ('craft', 'Craft'), ('performance', 'Performance'), ('sway', 'Sway')], default='', max_length=20),
        ),
        migrations.AddField(
            model_name='character',
            name='generation',
            field=models.IntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(5)]),
        ),
        migrations.AddField(
            model_name='character',
            name='hurt_by',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='companion.character'),
        ),
        migrations.AddField(
            model_name='character',
            name='known',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='character',
            name='major_spent',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='character',
            name='minor_spent',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='character',
            name='missed_by',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='companion.character'),
        ),
        migrations.AddField(
            model_name='character',
            name='moved',
            field=models.IntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1000)]),
        ),
        migrations.AddField(
            model_name='character',
            name='reach',
            field=models.CharField(choices=[('close', 'Close'), ('near', 'Near'), ('far', 'Far'), ('any', 'Any')], default='any', max_length=20),
        ),
        migrations.AddField(
            model_name='character',
            name='round_spent',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='character',
            name='speed',
            field=models.IntegerField(default=2, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(6)]),
        ),
        migrations.AddField(
            model_name='character',
            name='temper',
            field=models.CharField(blank=True, choices=[('nearest', 'Nearest'), ('weakest', 'Weakest'), ('vengeful', 'Vengeful'), ('anyone', 'Anyone')], default='', max_length=20),
        ),
        migrations.AddField(
            model_name='character',
            name='with_group',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='character',
            name='zone',
            field=models.IntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(5)]),
        ),
        migrations.AddField(
            model_name='conditionkind',
            name='boosts',
            field=models.CharField(blank=True, default='', max_length=200, validators=[companion.models.fields.check_boosts]),
        ),
        migrations.AddField(
            model_name='conditionkind',
            name='stops_movement',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='encounter',
            name='party_zone',
            field=models.IntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(5)]),
        ),
        migrations.AddField(
            model_name='encounter',
            name='zones',
            field=models.JSONField(blank=True, default=list, validators=[companion.models.fields.check_zones]),
        ),
        migrations.AddField(
            model_name='encounterline',
            name='zone',
            field=models.IntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(5)]),
        ),
        migrations.AddField(
            model_name='journalentry',
            name='heading',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='companion.journalentry'),
        ),
        migrations.AddField(
            model_name='journalentry',
            name='new_scene',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='journalentry',
            name='public_verdict',
            field=models.TextField(blank=True, default=''),
        ),
        migrations.AddField(
            model_name='journalentry',
            name='scene',
            field=models.CharField(blank=True, default='', max_length=200),
        ),
        migrations.AddField(
            model_name='journalentry',
            name='verdict',
            field=models.TextField(blank=True, default=''),
        ),
        migrations.AddField(
            model_name='medicinedraw',
            name='passed',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='power',
            name='fired',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='power',
            name='rule',
            field=models.CharField(blank=True, default='', max_length=600, validators=[companion.models.fields.check_rule]),
        ),
        migrations.AddField(
            model_name='power',
            name='used',
            field=models.IntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(99)]),
        ),
        migrations.AddField(
            model_name='scene',
            name='zones',
            field=models.JSONField(blank=True, default=list, validators=[companion.models.fields.check_zones]),
        ),
        migrations.AddField(
            model_name='step',
            name='cause',
            field=models.CharField(blank=True, default='', max_length=5000),
        ),
        migrations.AddField(
            model_name='step',
            name='effect',
            field=models.IntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(12)]),
        ),
        migrations.AddField(
            model_name='step',
            name='heading',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='companion.journalentry'),
        ),
        migrations.AlterField(
            model_name='step',
            name='occasion',
            field=models.CharField(blank=True, choices=[('scene', 'Scene'), ('turn', 'Turn'), ('damage', 'Damage'), ('action', 'Action'), ('power', 'Power')], max_length=20),
        ),
        migrations.CreateModel(
            name='Effect',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('line', models.CharField(max_length=600, validators=[companion.models.fields.check_lasting])),
                ('turns_left', models.IntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(99)])),
                ('counted_in', models.IntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(9999)])),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.campaign')),
                ('counted', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='companion.character')),
                ('holder', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.character')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='companion.character')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='SavedPower',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('cost', models.CharField(blank=True, max_length=200, validators=[companion.models.fields.check_cost])),
                ('effect', models.CharField(blank=True, default='', max_length=5000)),
                ('rule', models.CharField(blank=True, default='', max_length=600, validators=[companion.models.fields.check_rule])),
                ('group', models.CharField(blank=True, choices=[('martial', 'Martial'), ('caster', 'Caster'), ('defender', 'Defender'), ('support', 'Support'), ('maneuver', 'Maneuver'), ('weapon', 'Weapon'), ('item', 'Item'), ('enemy', 'Enemy')], default='', max_length=20)),
                ('shipped', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.campaign')),
                ('entry', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.bestiaryentry')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Use',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('rule', models.CharField(blank=True, default='', max_length=600, validators=[companion.models.fields.check_rule])),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.campaign')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.character')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='step',
            name='use',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.use'),
        ),
        migrations.CreateModel(
            name='UseTarget',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('attack', models.CharField(blank=True, choices=[('hit', 'Hit'), ('miss', 'Miss')], default='', max_length=20)),
                ('save_outcome', models.CharField(blank=True, choices=[('pass', 'Pass'), ('fail', 'Fail')], default='', max_length=20)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.campaign')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.character')),
                ('use', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.use')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='step',
            name='aimed',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.usetarget'),
        ),
        migrations.CreateModel(
            name='Proposal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('verb', models.CharField(choices=[('attack', 'Attack'), ('use', 'Use'), ('go', 'Go'), ('retry', 'Retry'), ('pay', 'Pay'), ('next', 'Next')], max_length=20)),
                ('subject', models.CharField(blank=True, default='', max_length=60)),
                ('targets', models.JSONField(blank=True, default=list, validators=[companion.models.fields.check_names])),
                ('zone', models.IntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(5)])),
                ('cards', companion.models.fields.CardsField(blank=True, default=tuple)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.campaign')),
                ('hero', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.character')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('hero',), name='one_proposal_a_hero'), models.CheckConstraint(condition=models.Q(('verb', 'go'), ('zone', None), _negated=True), name='a_move_to_a_zone_names_it')],
            },
        ),
        migrations.RunPython(work_out_new_values, migrations.RunPython.noop),
    ]
