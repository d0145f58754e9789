#!/usr/bin/env bash
# Asks a real model, served on loopback, about the demo's suspects. It is too small to judge well,
# so this tests only the protocol.
set -euo pipefail
cd "$(dirname "$0")/../.."

model=HuggingFaceTB/SmolLM2-360M-Instruct
port=$(python -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
out=results/judge
rm -rf "$out"
mkdir -p "$out"

transformers serve "$model" --host 127.0.0.1 --port "$port" --device cpu --dtype float32 \
    --max-model-len 1000 >"$out/server.log" 2>&1 &
server=$!
trap 'kill $server' EXIT
until curl --silent --fail --noproxy '*' "http://127.0.0.1:$port/health" >/dev/null; do
    kill -0 "$server"
    sleep 2
done

slotgauge audit --train data/demo/flights.train.conll --test data/demo/flights.test.conll \
    --out "$out/audit" --preset fast --models crf --cores 1 \
    --judge "http://127.0.0.1:$port/v1" --judge-model "$model" --judge-questions "${QUESTIONS:-12}" \
    --judge-timeout 600

python - <<'PYTHON'
import slotgauge

answers = slotgauge.Results("results/judge/audit").suspects().groupby("utterance").judge.first()
assert answers.count() and answers.dropna().between(0, 1).all(), answers
print(f"A real server answered {answers.count()} questions.")
PYTHON
