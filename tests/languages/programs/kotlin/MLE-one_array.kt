fun main() {
    println(LongArray(1_000_000_000).size)
}
