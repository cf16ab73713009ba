"""Mini-modules. They share the cards and the look; the table's code does not import them."""
