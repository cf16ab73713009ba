"""Adventures: Markdown made into scenes, links and buttons, and the pictures in it."""
