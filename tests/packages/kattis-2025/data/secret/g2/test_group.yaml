max_score: 60
output_validator_args: [strict]
