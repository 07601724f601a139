// The batches once more, from the same sources, with as many lanes as the architecture has. An Fe
// is another type here, which is why this is a translation unit of its own.
#define BC_IN_LANES
#include "arch/lanes.h"
#include "lanes_unit.h"

#if FE_LANES > 1
#include "batch.h"

const Batches LANES_OF(BC_UNIT) = {batch_public_keys, batch_shared_secrets};
#endif
