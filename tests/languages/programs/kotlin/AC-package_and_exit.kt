package boj.gold

import kotlin.system.exitProcess

var runs = 0

fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1

fun main(): Unit = with(System.`in`.bufferedReader()) {
    println(readLine().split(" ").sumOf { it.toInt() } + runs++ + depth(100_000) - 100_000)
    exitProcess(0)
}
