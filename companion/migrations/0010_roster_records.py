import companion.models.rosters
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0009_journal_facts'),
    ]

    operations = [
        migrations.CreateModel(
            name='RosterRecord',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('given', models.JSONField(blank=True, default=dict, validators=[companion.models.rosters.check_cells])),
                ('became', models.JSONField(blank=True, default=dict, validators=[companion.models.rosters.check_cells])),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.campaign')),
                ('entry', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.bestiaryentry')),
                ('hero', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.character')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('hero',), name='one_record_a_hero'), models.UniqueConstraint(fields=('entry',), name='one_record_an_entry'), models.CheckConstraint(condition=models.Q(('hero', None), ('entry', None), _connector='XOR'), name='a_record_is_of_a_hero_or_an_entry')],
            },
        ),
    ]
