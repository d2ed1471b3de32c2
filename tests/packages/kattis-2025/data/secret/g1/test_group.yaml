max_score: 40
score_aggregation: sum
require_pass: sample
