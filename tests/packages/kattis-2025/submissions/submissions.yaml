rejected/zero.{py,cpp}:
  score: 20
  secret/g1:
    permitted: [AC]
  secret/g2:
    required: [WA]
