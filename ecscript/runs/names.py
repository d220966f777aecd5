"""What a run's folder holds."""

RECORD = "run.json"
PLAN = "plan.yaml"
SCRIPT = "script.fountain"
REPORT = "report.html"
CHECKPOINTS = "checkpoints.sqlite"
VERSIONS = "versions"
