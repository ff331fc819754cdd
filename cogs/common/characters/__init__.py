"""What several commands share about stored characters, besides changing a sheet."""
