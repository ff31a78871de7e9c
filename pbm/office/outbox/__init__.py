"""Mail on its way out: queueing it, sending it, and what becomes of a refusal."""
