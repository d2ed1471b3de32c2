// Says whether an output is right, where several are. Run as: checker INPUT OUTPUT ANSWER.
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
    // The input, the program's output, and the brute force's answer.
    std::ifstream input(argv[1]), output(argv[2]), answer(argv[3]);

    // Replace this loop with the rules of the problem.
    std::string got;
    for (std::string expected; answer >> expected;) {
        require(output >> got && got == expected, "expected " + expected);
    }
    require(!(output >> got), "the output goes on after the answer");
}
