"""What outlasts a fight: sheets, sessions, preparation and the story."""
