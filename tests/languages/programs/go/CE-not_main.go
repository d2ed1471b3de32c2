package shark

func main() {}
