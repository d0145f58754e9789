"""Running the packaged workflow on behalf of the command line and the API."""
