"""What each person may know of a fight: hidden foes, quiet changes, and the fog on a map."""
