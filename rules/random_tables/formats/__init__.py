"""The forms in which people have their tables. Each reader gives a `Listing` to `building.build`."""
