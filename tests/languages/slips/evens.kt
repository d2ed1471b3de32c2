fun main() {
    val n = readln().trim().toInt()
    var sum = 0
    var i = 0
    while (i <= n) {
        if (i % 2 == 0) sum += i
        i++
    }
    println(sum)
}
