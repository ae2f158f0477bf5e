"""Reading and marking answers, and a class's results."""
