#include "rig.h"

int main(void) {
    return run_security_tests() + run_tampering_tests() + run_routes_tests();
}
