import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0003_powers_and_zones'),
    ]

    operations = [
        migrations.AddField(
            model_name='step',
            name='power',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.power'),
        ),
    ]
