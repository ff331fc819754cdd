"""Readers for the files that maps come in. Each returns a `Map`, or refuses with the cause."""
