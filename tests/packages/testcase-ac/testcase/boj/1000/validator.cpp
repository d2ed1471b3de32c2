#include "testlib.h"

int main() { return !(reads(1, 99) && reads(1, 99)); }
