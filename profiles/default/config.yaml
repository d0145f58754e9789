# A broken corpus does not stop work on the others.
keep-going: true
# The workflow takes its own lock on the results, which a killed run does not leave behind.
nolock: true
rerun-incomplete: true
scheduler: greedy
# A recorded checksum may be that of another results folder; see _workflow/lifecycle/trust.py.
max-checksum-file-size: 0
