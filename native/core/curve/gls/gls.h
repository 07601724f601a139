// The group of a GLS curve, as curve.h declares it. Both multiplications give their product plus N,
// the point of order 2.
#ifndef BC_GLS_H
#define BC_GLS_H

#include "curve/gls/comb.h"
#include "curve/gls/window.h"
#if FE_LANES == 1
#include "curve/gls/verify.h"
#endif

static inline void curve_mul(Projective *r, const Scalar k[FE_LANES], const Affine *p) {
  GlsPoint sum;
  gls_mul(&sum, k, p);
  gls_shifted(r, &sum);
}

static inline void curve_mul_base(Projective *r, const Scalar k[FE_LANES]) {
  GlsPoint sum;
  gls_mul_base(&sum, k);
  gls_shifted(r, &sum);
}

static inline void curve_mul_x(Fe *numerator, Fe *denominator, const Scalar k[FE_LANES],
                               const Affine *p) {
  GlsPoint sum;
  gls_mul(&sum, k, p);
  gls_shifted_x(numerator, denominator, &sum);
}

#if FE_LANES == 1
static inline void curve_mul_double_x_vartime(Fe *numerator, Fe *denominator, const Scalar *u1,
                                              const Scalar *u2, const Affine *q) {
  GlsPoint sum;
  gls_mul_double_vartime(&sum, u1, u2, q);
  *numerator = sum.x;
  *denominator = sum.z;
}
#endif

#endif
