/* One side of a conversation, which does as its arguments say, in order. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { HEARD_THE_END = 9 };

static void hear(void) {
    char line[256];
    if (!fgets(line, sizeof line, stdin)) exit(HEARD_THE_END);
}

static void act(const char *verb, const char *object) {
    long count = atol(object);
    if (!strcmp(verb, "say")) {
        puts(object);
        fflush(stdout);
    } else if (!strcmp(verb, "buffer")) {
        puts(object);
    } else if (!strcmp(verb, "say-lines")) {
        while (count--) puts("123456789");
        fflush(stdout);
    } else if (!strcmp(verb, "hear")) {
        do hear(); while (--count > 0);
    } else if (!strcmp(verb, "echo")) {
        while (count--) hear(), act("say", "123456789");
    } else if (!strcmp(verb, "sleep")) {
        usleep(count * 1000);
    } else if (!strcmp(verb, "spin")) {
        while (clock() < count * 1000) continue;
    } else if (!strcmp(verb, "close")) {
        fclose(stdout);
    } else if (!strcmp(verb, "open")) {
        act("say", fopen(object, "r") ? "opened" : "denied");
    } else if (!strcmp(verb, "where")) {
        act("say", getenv("PWD"));
    } else if (!strcmp(verb, "abort")) {
        abort();
    } else {
        exit(count);
    }
}

int main(int count, char **words) {
    for (int at = 1; at < count; at++) {
        char *colon = strchr(words[at], ':');
        if (colon) *colon = '\0';
        act(words[at], colon ? colon + 1 : "");
    }
}
