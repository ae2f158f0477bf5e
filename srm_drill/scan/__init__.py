"""Reading answer sheets from scans and photos. Most of it needs the extra `scan`."""
