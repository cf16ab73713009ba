"""Forms read and check what was typed. Saving it is the job of companion.engine."""
