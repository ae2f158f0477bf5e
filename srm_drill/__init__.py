"""Exam SRM practice problems on neighbor votes and class weights."""

__version__ = "0.1.0"
