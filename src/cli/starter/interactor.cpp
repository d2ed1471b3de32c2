// Talks with the program. Run as: interactor INPUT OUTPUT ANSWER.
// This one hides a number for the program to guess. Its input is `n secret`.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

void require(bool holds, const std::string &why) {
    if (holds) return;
    std::cerr << why << '\n';
    std::exit(1);
}

int main(int, char **argv) {
    long long n, secret, guess;
    std::ifstream(argv[1]) >> n >> secret;
    std::cout << n << std::endl;
    for (long long left = n; left > 0; left /= 2) {
        require(bool(std::cin >> guess), "a guess was expected");
        std::cout << (guess < secret ? "higher" : guess > secret ? "lower" : "correct") << std::endl;
        if (guess == secret) return 0;
    }
    require(false, "too many guesses");
}
