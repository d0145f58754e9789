"""The owner's review of suspects: a sheet to fill in, and the corrected corpus."""
