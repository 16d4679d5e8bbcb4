"""Measurements, each beside its baseline. Run them with `make bench` and `make sweep`."""
