"""Calls a student's functions on cases, by whatever convention they were written for."""
