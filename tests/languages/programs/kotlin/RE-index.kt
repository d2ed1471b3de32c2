fun main() {
    val (a, b) = readln().split(" ").map { it.toInt() }
    println(IntArray(a)[b])
}
