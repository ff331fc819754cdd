"""What several commands share about fights, besides playing an intent."""
