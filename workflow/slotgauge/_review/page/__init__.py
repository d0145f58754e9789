"""The review page, served on loopback or written as one offline file. Its code is in `static/`."""
