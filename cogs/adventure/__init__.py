"""`/adventure`, and the buttons of a scene."""
