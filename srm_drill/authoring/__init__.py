"""Starting, listing and checking an instructor's own question bank."""
