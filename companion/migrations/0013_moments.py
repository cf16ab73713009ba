from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0012_quick_pace'),
    ]

    operations = [
        migrations.AddField(
            model_name='campaign',
            name='moments',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='scene',
            name='held_moment',
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='scene',
            name='moment_call',
            field=models.CharField(blank=True, choices=[('onward', 'Onward'), ('again', 'Again')], default='', max_length=20),
        ),
        migrations.AddField(
            model_name='scene',
            name='moment_called',
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
