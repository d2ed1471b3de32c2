accept_score: 70
grader_flags: min
input_validator_flags: 1000
