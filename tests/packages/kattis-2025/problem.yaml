problem_format_version: 2025-09
type: scoring
name:
  en: Split
uuid: 0e9c1c5e-3f0b-4f55-9d0e-7f6a5b1f2a11
limits:
  time_limit: 3
