"""Looking after a whole database: who may run on it, copying it, and checking its health."""
