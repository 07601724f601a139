// GF(2^m) = GF(2)[z] modulo a trinomial or pentanomial of odd degree m, as field.h declares it.
#ifndef BC_GF2M_H
#define BC_GF2M_H

#include "arch/lanes.h"

#if FE_LANES > 1
#include "field/gf2m/lanes.h"
#include "field/gf2m/lanes_lookup.h"
#else
#include "field/gf2m/invert.h"
#include "field/gf2m/lookup.h"
#include "field/gf2m/mul.h"
#endif

#include "field/gf2m/quad.h"
#include "field/gf2m/roots.h"

#endif
