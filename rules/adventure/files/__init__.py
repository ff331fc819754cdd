"""Reading an adventure's file, and finding what is wrong with it."""
