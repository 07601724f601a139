// Its exit code is the number of exchanges that a batch runs side by side.
#include "arch/lanes.h"

int main(void) { return BATCH_LANES; }
