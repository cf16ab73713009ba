"""New names in the code. The tables and their columns stay as they are."""

from django.db import migrations, models

RENAMES = [
    migrations.RenameModel("Beast", "BestiaryEntry"),
    migrations.AlterModelTable("BestiaryEntry", "companion_beast"),
    migrations.RenameModel("Action", "UndoEntry"),
    migrations.AlterModelTable("UndoEntry", "companion_action"),
    migrations.RemoveConstraint("EncounterLine", "a_beast_has_one_line"),
    migrations.RenameField("EncounterLine", "beast", "entry"),
    migrations.AlterField(
        "EncounterLine",
        "entry",
        models.ForeignKey(
            "companion.BestiaryEntry", models.CASCADE, related_name="+", db_column="beast_id"
        ),
    ),
    migrations.AddConstraint(
        "EncounterLine",
        models.UniqueConstraint(fields=("encounter", "entry"), name="a_beast_has_one_line"),
    ),
]


class Migration(migrations.Migration):
    dependencies = [("companion", "0001_initial")]
    operations = [migrations.SeparateDatabaseAndState(state_operations=RENAMES)]
