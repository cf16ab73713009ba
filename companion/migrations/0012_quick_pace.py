import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0011_hits_and_recharges'),
    ]

    operations = [
        migrations.AddField(
            model_name='bestiaryentry',
            name='morale',
            field=models.CharField(choices=[('never', 'Never'), ('half', 'Half'), ('alone', 'Alone')], default='never', max_length=20),
        ),
        migrations.AddField(
            model_name='campaign',
            name='criticals',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='campaign',
            name='pace',
            field=models.CharField(choices=[('quick', 'Quick: only a decision needs an answer'), ('step', 'Step by step: every draw and every hit does')], default='step', max_length=20),
        ),
        migrations.AddField(
            model_name='campaign',
            name='spill',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='character',
            name='attacked',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='companion.character'),
        ),
        migrations.AddField(
            model_name='character',
            name='fled',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='character',
            name='lets_land',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='character',
            name='morale',
            field=models.CharField(choices=[('never', 'Never'), ('half', 'Half'), ('alone', 'Alone')], default='never', max_length=20),
        ),
        migrations.AddField(
            model_name='scene',
            name='auto',
            field=models.CharField(blank=True, choices=[('turn', 'Turn'), ('side', 'Side')], default='', max_length=20),
        ),
        migrations.AddField(
            model_name='scene',
            name='listed_from',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='companion.journalentry'),
        ),
    ]
