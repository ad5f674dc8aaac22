/* The declarations that were released. If the header's differ, this does not compile. */

#include "cubewright.h"

char *cubewright_call(const char *route, const char *json);
void cubewright_free(char *result);

int main(void) {
    cubewright_free(cubewright_call("zone/list", "{}"));
    return 0;
}
