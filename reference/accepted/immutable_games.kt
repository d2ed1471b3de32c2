// Each game is an immutable map from cells to fish, and a round is a fold over the fish's numbers.

data class Cell(val row: Int, val column: Int) {
    val onBoard get() = row in 0..3 && column in 0..3

    fun step(way: Int, times: Int = 1) = Cell(row + times * DOWN[way], column + times * RIGHT[way])
}

data class Fish(val number: Int, val way: Int)

val DOWN = listOf(-1, -1, 0, 1, 1, 1, 0, -1)
val RIGHT = listOf(0, -1, -1, -1, 0, 1, 1, 1)

fun swim(sea: Map<Cell, Fish>, number: Int, shark: Cell): Map<Cell, Fish> {
    val (from, fish) = sea.entries.find { it.value.number == number } ?: return sea
    val way = (0..7).map { (fish.way + it) % 8 }.first { from.step(it).onBoard && from.step(it) != shark }
    val target = from.step(way)
    val displaced = listOfNotNull(sea[target]?.let { from to it })
    return sea - from + displaced + (target to fish.copy(way = way))
}

fun best(sea: Map<Cell, Fish>, shark: Cell): Int {
    val meal = sea.getValue(shark)
    val after = (1..16).fold(sea - shark) { now, number -> swim(now, number, shark) }
    val prey = (1..3).map { shark.step(meal.way, it) }.filter { it in after }
    return meal.number + (prey.maxOfOrNull { best(after, it) } ?: 0)
}

fun main() {
    val values = List(4) { readln().trim().split(" ").map(String::toInt) }.flatten()
    val sea = (0..15).associate { Cell(it / 4, it % 4) to Fish(values[2 * it], values[2 * it + 1] - 1) }
    println(best(sea, Cell(0, 0)))
}
