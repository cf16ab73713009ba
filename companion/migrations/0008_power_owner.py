from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0007_adventures'),
    ]

    operations = [
        migrations.RenameField(model_name='power', old_name='hero', new_name='owner'),
    ]
