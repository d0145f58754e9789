"""A judge in the real workflow. tests/judge has the rest."""

import json

from mock_judge import by_length, serving
from slotgauge import Results
from support import called

KEY = "sk-made-up-for-this-test"


def test_a_judge_resumes_keeps_its_key_and_gives_way_to_a_file(project, monkeypatch):
    monkeypatch.setenv("SLOTGAUGE_JUDGE_KEY", KEY)
    results, answers = project.folder / "results", project.folder / "answers.jsonl"
    first = int(Results(results).suspects().query("score < 1").utterance.iloc[0])  # no conflict
    answers.write_text(json.dumps({"split": "test", "utterance": first, "wrong": 1}))
    called("review", "answers", results, answers)

    def tiring(body):
        return by_length(body) if len(server.bodies) == 1 else (429, f"Slow down, {KEY}")

    with serving(tiring) as server:
        project.config |= {"judge": server.url, "judge_model": "m", "judge_questions": 3}
        project.run("--printshellcmds", "results/work/flights/judged.json")
        assert "answered 1 of 3 questions" in project.output
        assert KEY not in project.output
        server.reply, server.bodies = by_length, []
        jobs = project.run()
    assert jobs == {
        *("flights/judge", "flights/answered/suspects", "flights/measure", "flights/manifest"),
        *("tables", "report"),
    }
    assert "sending 2 questions" in project.output
    assert server.headers[-1]["Authorization"] == f"Bearer {KEY}"
    judged = Results(results).suspects().groupby("utterance").judge.first().dropna()
    assert (len(judged), judged[first]) == (3, 1)
    assert project.run() == set()
    files = filter(lambda path: path.is_file(), project.folder.rglob("*"))
    assert not [path for path in files if KEY.encode() in path.read_bytes()]
