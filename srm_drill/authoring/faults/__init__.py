"""The faults of a bank that can be seen in its files, each named by its file and key."""
