"""Campaigns: which one plays where, their homebrew, and their files."""
