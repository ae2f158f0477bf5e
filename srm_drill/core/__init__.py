"""What every layer needs: errors, limits, files and exact numbers."""
