"""What wounds and conditions do to a fighter."""
