package main

func main() { println(make([]int, 1)[len(name())]) }

func name() string { return "shark" }
