"""What the fights of every game share: the state, the engine, its intents and its events."""
