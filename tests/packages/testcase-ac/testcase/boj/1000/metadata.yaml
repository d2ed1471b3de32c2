title: "A+B"
externalLink: "https://www.acmicpc.net/problem/1000"
timeLimitMs: 1500
memoryLimitMb: 128
isSpecialJudge: false
