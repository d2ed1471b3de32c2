#include <future>
#include <iostream>
#include <thread>

int main() {
    int a, b;
    std::thread([&] { std::cin >> a >> b; }).join();
    std::cout << std::async(std::launch::async, [&] { return a + b; }).get() << "\n";
}
