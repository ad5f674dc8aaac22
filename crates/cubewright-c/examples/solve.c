/* Solves the 3x3x3 whose scramble or state is the argument, and prints the answer's JSON. */

#include <stdio.h>
#include <string.h>

#include "cubewright.h"

int main(int argc, char **argv) {
    /* A real program would leave the request and the answer to its JSON library. */
    char request[1024];
    if (argc != 2 || strlen(argv[1]) > 1000 || strpbrk(argv[1], "\"\\")) {
        fprintf(stderr, "usage: solve \"R U2 F' L D\"\n");
        return 2;
    }
    snprintf(request, sizeof request, "{\"cube\": \"%s\"}", argv[1]);

    char *answer = cubewright_call("solve", request);
    int failed = strncmp(answer, "{\"error\"", 8) == 0;
    fprintf(failed ? stderr : stdout, "%s\n", answer);
    cubewright_free(answer);
    return failed;
}
