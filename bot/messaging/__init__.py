"""Sending to Discord: building messages and controls, answering interactions, and posting rounds."""
