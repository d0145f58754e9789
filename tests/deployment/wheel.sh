#!/usr/bin/env bash
# Installs the wheel as a user would, with the newest dependencies, and runs a default audit.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
elsewhere=$(mktemp -d)
trap 'rm -rf "$elsewhere"' EXIT
cd "$elsewhere"
unset PYTHONPATH

"${PYTHON:-python3}" -m venv venv
venv/bin/pip wheel --quiet --no-deps --wheel-dir dist "$checkout"
# No compiler may be needed. Snakemake's connection-pool has no wheel, but is plain Python.
venv/bin/pip install --quiet --only-binary :all: --no-binary connection-pool dist/*.whl

venv/bin/slotgauge audit --out audit \
    --train "$checkout/data/demo/flights.train.conll" --test "$checkout/data/demo/flights.test.conll"

venv/bin/python - <<'PYTHON'
import slotgauge

results = slotgauge.Results("audit")
spans, intents = results.table("tagging"), results.table("intents")
assert len(spans) == 5 and spans.f1.min() > 80, spans
assert len(intents) == 4 and intents.accuracy.min() > 80, intents
print("The wheel audits with", results.manifest["packages"])
PYTHON
