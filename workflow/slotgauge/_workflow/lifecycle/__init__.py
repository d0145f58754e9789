"""What guards a results folder before and after a run's jobs."""
