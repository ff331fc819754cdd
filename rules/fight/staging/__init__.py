"""Setting a fight up without a GM: from a scenario, a list of foes, or one sheet alone."""
