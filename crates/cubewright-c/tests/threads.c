/* Makes each call that is given, as a route and a body, on a thread of its own. `-` stands for NULL. */

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "cubewright.h"

static const char *or_null(const char *word) { return strcmp(word, "-") ? word : NULL; }

static void *call(void *words) {
    return cubewright_call(or_null(((char **)words)[0]), or_null(((char **)words)[1]));
}

int main(int argc, char **argv) {
    pthread_t threads[64];
    pthread_attr_t small_stack;
    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, 128 << 10);
    for (int k = 0; k < argc / 2; k++) pthread_create(&threads[k], &small_stack, call, &argv[1 + 2 * k]);
    for (int k = 0; k < argc / 2; k++) {
        void *answer;
        pthread_join(threads[k], &answer);
        puts(answer);
        cubewright_free(answer);
    }
    cubewright_free(NULL);
    return 0;
}
