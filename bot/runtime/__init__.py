"""What a long-running process needs: a clock, timers, worker processes, metrics and a clean shutdown."""
