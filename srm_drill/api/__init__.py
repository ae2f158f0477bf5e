"""The jobs that the command line offers, as typed functions."""
