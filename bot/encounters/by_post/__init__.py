"""What a fight needs when its players are not all there: reminders, catch-ups and stand-ins."""
