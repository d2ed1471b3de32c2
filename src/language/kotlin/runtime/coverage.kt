/** Counts what a Kotlin program runs. JUDGE_COUNTERS, JUDGE_BUDGET and JUDGE_SWITCHED come before it. */
object JudgeCoverage {
    private val hits: LongArray = LongArray(JUDGE_COUNTERS)
    private val switch: List<String> =
        if (JUDGE_SWITCHED) java.io.File("judge-switch").readText().split(" ") else listOf("0", "$JUDGE_BUDGET")
    private var stepsLeft: Long = switch[1].toLong()
    private var reported: Boolean = false

    @JvmField val edit: Int = switch[0].toInt()

    fun hit(counter: Int) {
        hits[counter]++
        if (--stepsLeft <= 0) {
            report(1)
            System.exit(124)
        }
    }

    /** Goes around the argument of exitProcess. */
    fun leave(code: Int): Int {
        report(0)
        return code
    }

    fun report(cutOff: Int) {
        if (!reported) System.err.println("\n#judge-counts $cutOff ${hits.joinToString(" ")}")
        reported = true
    }
}
