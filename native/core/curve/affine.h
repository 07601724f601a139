// Points of y² + xy = x³ + ax² + b in the two forms that every family shares.
#ifndef BC_AFFINE_H
#define BC_AFFINE_H

#include "constants.h"
#include "field/field.h"

// A finite point.
typedef struct {
  Fe x, y;
} Affine;

// x and the slope y/x over one denominator, which is zero only at infinity. Compression needs the
// slope, and many such points can share an inversion.
typedef struct {
  Fe x, slope, denominator;
} Projective;

static inline void affine_set_generator(Affine *r) {
  fe_load(&r->x, CURVE_GX);
  fe_load(&r->y, CURVE_GY);
}

NEVER_INLINE void affine_from_inverse(Affine *r, Fe *slope, const Projective *p,
                                      const Fe *inverse_denominator) {
  fe_mul_both(&r->x, slope, inverse_denominator, &p->x, &p->slope);
  fe_mul(&r->y, slope, &r->x);
}

// These two are for a finite p.
ALWAYS_INLINE void affine_and_slope(Affine *r, Fe *slope, const Projective *p) {
  Fe inverse;
  fe_invert(&inverse, &p->denominator);
  affine_from_inverse(r, slope, p, &inverse);
}

static inline void affine_from_projective(Affine *r, const Projective *p) {
  Fe slope;
  affine_and_slope(r, &slope, p);
}

#if FE_LANES == 1
// r = p + q by the chord or the tangent, for p and q of order n. False at infinity. With the line's
// slope λ, the sum has x = λ² + λ + xp + xq + a and y = λ(xp + x) + x + yp.
COMPACT bool affine_add_vartime(Affine *r, const Affine *p, const Affine *q) {
  Fe run;
  Fe rise;
  Fe line;
  Affine sum;
  fe_add(&sum.x, &p->x, &q->x);
  fe_add(&rise, &p->y, &q->y);
  run = sum.x;
  if (fe_is_zero(&run)) {
    if (!fe_is_zero(&rise)) {
      return false;
    }
    run = p->x;
    fe_sqr(&rise, &p->x);
    fe_add(&rise, &rise, &p->y);
  }
  fe_invert_vartime(&run, &run);
  fe_mul(&line, &rise, &run);

  fe_load(&run, CURVE_A);
  fe_sqr(&rise, &line);
  fe_add(&sum.x, &sum.x, &run);
  fe_add(&sum.x, &sum.x, &rise);
  fe_add(&sum.x, &sum.x, &line);
  fe_add(&sum.y, &p->x, &sum.x);
  fe_mul(&sum.y, &sum.y, &line);
  fe_add(&sum.y, &sum.y, &sum.x);
  fe_add(&sum.y, &sum.y, &p->y);
  *r = sum;
  return true;
}
#endif

#endif
