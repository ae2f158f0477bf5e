"""Reading a typed answer, comparing it with the key, and diagnosing it."""
