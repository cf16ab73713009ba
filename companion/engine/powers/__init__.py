"""Writing powers, using them, and the effects that they leave."""
