"""A run's configuration, as typed objects."""
