// The board is a flat array inside a wall, so a step is an offset and the shark is one more wall.
package main

import "fmt"

const wall = -1

type sea struct {
	fish  [36]int // by cell: a fish's number, 0 or wall
	place [17]int // by number: its cell, or 0 once it is eaten
	way   [17]int
}

var offset = [8]int{-6, -7, -1, 5, 6, 7, 1, -5}

func best(s sea, shark int) int {
	meal := s.fish[shark]
	s.fish[shark], s.place[meal] = wall, 0
	for number := 1; number <= 16; number++ {
		from := s.place[number]
		if from == 0 {
			continue
		}
		for s.fish[from+offset[s.way[number]]] == wall {
			s.way[number] = (s.way[number] + 1) % 8
		}
		to := from + offset[s.way[number]]
		other := s.fish[to]
		s.fish[from], s.fish[to] = other, number
		s.place[other], s.place[number] = from, to
	}
	s.fish[shark] = 0
	most, step := 0, offset[s.way[meal]]
	for cell := shark + step; s.fish[cell] != wall; cell += step {
		if s.fish[cell] > 0 {
			if score := best(s, cell); score > most {
				most = score
			}
		}
	}
	return meal + most
}

func main() {
	var s sea
	for cell := range s.fish {
		if cell/6%5 == 0 || cell%6%5 == 0 {
			s.fish[cell] = wall
			continue
		}
		var number, way int
		fmt.Scan(&number, &way)
		s.fish[cell], s.place[number], s.way[number] = number, cell, way-1
	}
	fmt.Println(best(s, 7))
}
