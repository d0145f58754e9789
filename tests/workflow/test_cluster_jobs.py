"""On a cluster, each job starts a Snakemake of its own, which is told of that job alone."""

import re

import pytest

from support import Project
from tiny_models import save_model

JOB = re.compile(r"^rule (\w+):\n(?: +.*\n)*? +wildcards: (.+)$", re.MULTILINE)
MEMBER = re.compile(r"(?:model|subfolder)=(\w+)")
CHECKPOINTS = [
    "results/work/flights/encoder/model.json",
    "results/work/flights/finetuned/model.json",
    "results/work/flights/sbert/model.json",
]


@pytest.mark.workflow
def test_each_kind_of_job_can_be_planned_alone(tmp_path):
    project = Project(tmp_path / "project")
    model = {"model": str(save_model(tmp_path / "model", "bert"))}
    project.config["models"] = ["encoder", "finetuned"]
    project.config["settings"] = {"encoder": model, "finetuned": model}
    project.config["intent_models"] = ["sbert"]
    project.run(*CHECKPOINTS)
    project.run("--dry-run")
    assert "<TBD>" not in project.output
    jobs = {
        (
            rule,
            *MEMBER.findall(wildcards),
        ): f"{rule}:{wildcards.replace(', ', ',')}"
        for rule, wildcards in JOB.findall(project.output)
    }
    trained = {("train", "finetuned", "seed1"), ("train", "sbert", "intents")}
    assert {("embed", "encoder"), ("embed", "sbert"), *trained} <= set(jobs)
    for (rule, *_), job in jobs.items():
        alone = ["--target-jobs", job, "--allowed-rules", rule, "--force", "--mode", "remote"]
        project.run(*alone, "--dry-run", "--printshellcmds")
        assert re.search(rf"stage \S+ {rule} ", project.output), job
        assert "<TBD>" not in project.output, job
