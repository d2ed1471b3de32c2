// Stands before libstdc++'s <debug/assertions.h> in a checked build, and makes a failed assertion
// a report that the program survives.
#include_next <debug/assertions.h>

extern "C" void judge_assertion_failed(const char *condition, long index, long size);

#undef __glibcxx_assert
#define __glibcxx_assert(condition) \
    do { if (!(condition)) judge_assertion_failed(#condition, 0, -1); } while (false)

#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(index) \
    do { if ((index) >= this->size()) judge_assertion_failed("", (index), this->size()); } while (false)
