import companion.models.facts
import companion.models.fields
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0010_roster_records'),
    ]

    operations = [
        migrations.AddField(
            model_name='power',
            name='tried',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='scene',
            name='encounters_zones',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='step',
            name='amounts',
            field=models.JSONField(blank=True, default=list, validators=[companion.models.fields.check_amounts]),
        ),
        migrations.AddField(
            model_name='step',
            name='answered_by',
            field=companion.models.facts.PowerIdsField(blank=True, default=list),
        ),
    ]
