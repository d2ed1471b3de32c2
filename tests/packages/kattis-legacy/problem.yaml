name: Halves
type: scoring
validator_flags: float_tolerance 1e-3
limits:
  memory: 256
