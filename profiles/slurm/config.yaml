# snakemake --profile profiles/slurm. Copy this folder to add your site's account or partition:
# default-resources: {slurm_account: my-lab, slurm_partition: short}
executor: slurm
jobs: 100
# The most that one SLURM job asks for. A group's members beyond it wait their turn.
cores: 4
latency-wait: 60
# Each retry doubles the memory and the time that a job asks for.
retries: 2
# The default, sacct, needs an accounting database, and without one the run would wait for ever.
slurm-status-command: squeue

# Submitting costs more than these jobs take, so they go together.
groups:
  classify: classify
  tables: summing-up
  page: summing-up
group-components:
  classify: 20
