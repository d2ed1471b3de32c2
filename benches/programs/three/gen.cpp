// A short array of small numbers, from the seed.
#include <cstdlib>
#include <iostream>
#include <random>

int main(int, char **argv) {
    std::mt19937 random(std::atoi(argv[1]));
    int n = random() % 20 + 1;
    std::cout << n << '\n';
    for (int i = 1; i <= n; i++) std::cout << int(random() % 201) - 100 << " \n"[i == n];
}
