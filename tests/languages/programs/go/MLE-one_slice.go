package main

// Most machines refuse this much at once. On the others it passes the limit as it is touched.
func main() {
	huge := make([]byte, 1<<37)
	for at := 0; at < 1<<30; at += 4096 {
		huge[at] = 1
	}
}
