"""Adventures: a second small engine, with stored state, intents in, events out and seeded dice."""
