"""The stored drill, and its upgrade from earlier versions."""
