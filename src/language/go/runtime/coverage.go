// Counts what a Go program runs. What follows the imports is put at the end of the program, after
// judgeCounters, judgeBudget and judgeSwitched.
package main

import (
	judgeFmt "fmt"
	judgeOS "os"
)

var judgeHits [judgeCounters]uint64
var judgeEdit, judgeStepsLeft = judgeReadSwitch()

func judgeReadSwitch() (edit int, steps uint64) {
	if !judgeSwitched {
		return 0, judgeBudget
	}
	text, _ := judgeOS.ReadFile("judge-switch")
	if _, err := judgeFmt.Sscan(string(text), &edit, &steps); err != nil {
		judgeOS.Exit(125)
	}
	return edit, steps
}

func judgeHit(counter int) {
	judgeHits[counter]++
	if judgeStepsLeft--; judgeStepsLeft == 0 {
		judgeReport(1)
		judgeOS.Exit(124)
	}
}

// judgeLeave goes around the argument of os.Exit.
func judgeLeave(code int) int {
	judgeReport(0)
	return code
}

func judgeReport(cutOff int) {
	counts := judgeFmt.Sprint(judgeHits)
	judgeFmt.Fprintf(judgeOS.Stderr, "\n#judge-counts %d %s\n", cutOff, counts[1:len(counts)-1])
}
