// Points of y² + xy = x³ + ax² + 1 in μ4 coordinates (Kohel, "Twisted μ4-normal form for elliptic
// curves", Eurocrypt 2017; Yu and Xu, Eurocrypt 2021):
//
//   (X0 : X1 : X2 : X3) = (x² : x² + y : 1 : x² + x + y), and the neutral is (1 : 1 : 0 : 1),
//   with X0·X2 = (X1 + X3)² and X1·X3 = (X0 + X2)² + a·X0·X2.
//
// Every point here is in the subgroup of order n. Outputs may alias inputs.
#ifndef BC_MU4_H
#define BC_MU4_H

#include "curve/affine.h"
#include "scalar/tnaf.h"

typedef Fe4 Mu4;

static inline void mu4_set_neutral(Mu4 *r) {
  Fe one;
  Fe zero;
  fe_set_bit(&one, 1);
  fe_set_bit(&zero, 0);
  fe4_pack(r, (Fe[]){one, one, zero, one});
}

NEVER_INLINE void mu4_from_coordinates(Mu4 *r, const Fe *x, const Fe *y) {
  Fe point[4];
  fe_sqr(&point[0], x);
  fe_add(&point[1], &point[0], y);
  fe_set_bit(&point[2], 1);
  fe_add(&point[3], &point[1], x);
  fe4_pack(r, point);
}

static inline void mu4_from_affine(Mu4 *r, const Affine *p) {
  mu4_from_coordinates(r, &p->x, &p->y);
}

// x = X0/(X1 + X3) and y/x = (X0 + X1)/(X1 + X3).
NEVER_INLINE void mu4_to_projective(Projective *r, const Mu4 *p) {
  Fe x[4];
  fe4_unpack(x, p);
  r->x = x[0];
  fe_add(&r->slope, &x[0], &x[1]);
  fe_add(&r->denominator, &x[1], &x[3]);
}

static inline void mu4_x(Fe *numerator, Fe *denominator, const Mu4 *p) {
  Projective point;
  mu4_to_projective(&point, p);
  *numerator = point.x;
  *denominator = point.denominator;
}

// Where the τ-adic digit has DIGIT_NEGATIVE.
static inline void mu4_apply_sign(Mu4 *p, LaneWord digit) {
  fe4_swap_odd_if(p, digit_is_negative(digit));
}

// The multiple that a digit names, from a table of the positive ones.
NEVER_INLINE void mu4_look_up(Mu4 *r, const Mu4 *table, size_t entries, const LaneBytes digits) {
  const LaneWord digit = lanes_from_bytes(digits);
  fe4_look_up(r, table, entries, digit & (uint64_t)DIGIT_INDEX);
  mu4_apply_sign(r, digit);
}

NEVER_INLINE void mu4_look_up_vartime(Mu4 *r, const Mu4 *table, uint8_t digit) {
  *r = table[digit & DIGIT_INDEX];
  mu4_apply_sign(r, lanes_repeat(digit));
}

// r = τ^times·p. 4S each time.
static inline void mu4_frobenius(Mu4 *r, const Mu4 *p, int times) { fe4_sqr_times(r, p, times); }

// Completes p + q from U_i = X_i·Y_i. With A = U0 + U2 and B = U1 + U3, the sum is
// (A² : E : B² : E + AB) for E = U0·U1 + U2·U3 + a·A·(X1 + X3)(Y1 + Y3).
//
// The formula fails only by giving (0 : 0 : 0 : 0), so only if A = B = 0, and in a group of odd
// order that cannot be. For finite points A = (x_p·x_q + 1)² and B = x_(p-q)·(x_p + x_q)² if
// x_p ≠ x_q, where x_(p-q) = 0 would give p - q order 2. If x_p = x_q, A = 0 needs x = 1, whose
// points have order 4 or lie on the twist. If only q is neutral B = x_p ≠ 0, and if both are A = 1.
ALWAYS_INLINE void mu4_finish_sum(Mu4 *r, Fe4 *u, const Mu4 *p, const Mu4 *q) {
  if (TAU_MU == 1) {
    // a = 1. Adding the last two factors to both U1 and U3 leaves B alone and completes E.
    Fe x[4];
    Fe y[4];
    Fe v;
    fe4_unpack(x, p);
    fe4_unpack(y, q);
    fe_add(&x[1], &x[1], &x[3]);
    fe_add(&y[1], &y[1], &y[3]);
    fe_mul(&v, &x[1], &y[1]);
    fe4_unpack(x, u);
    fe_add(&x[1], &x[1], &v);
    fe_add(&x[3], &x[3], &v);
    fe4_pack(u, x);
  }
  fe4_cross(r, u);
}

// (7 + a)M + 2S
NEVER_INLINE void mu4_add(Mu4 *r, const Mu4 *p, const Mu4 *q) {
  Fe4 u;
  fe4_mul(&u, p, q);
  mu4_finish_sum(r, &u, p, q);
}

// (6 + a)M + 2S, for q with X2 = 1.
NEVER_INLINE void mu4_add_mixed(Mu4 *r, const Mu4 *p, const Mu4 *q) {
  Fe4 u;
  fe4_mul_unit_third(&u, p, q);
  mu4_finish_sum(r, &u, p, q);
}

// r = γ·p, where γ = 1 - μτ has norm 2: ((X0 + X2)² : X0·X3 + X1·X2 : (X1 + X3)² : X0·X1 + X2·X3).
// X0 + X2 and X1 + X3 never both vanish. 2M + 2S, unless the products come four at a time.
NEVER_INLINE void mu4_gamma(Mu4 *r, const Mu4 *p) {
#if FE4_IS_SLICED
  UNCOUNTED(fe4_cross(r, p));
  COUNT(products, 2);
  COUNT(squarings, 2);
  mu4_apply_sign(r, DIGIT_NEGATIVE);
#else
  // By the curve's equations, X0·X3 + X1·X2 = (X0 + X1)(X2 + X3) + e² + (1 + a)f².
  const Fe *x = p->at;
  Fe e;
  Fe f;
  Fe g;
  Fe t;
  fe_add(&e, &x[0], &x[2]);
  fe_add(&f, &x[1], &x[3]);
  fe_add(&g, &x[0], &x[1]);
  fe_add(&t, &x[2], &x[3]);
  fe_mul(&g, &g, &t);
  fe_mul(&t, &e, &f);
  fe_sqr(&r->at[0], &e);
  fe_sqr(&r->at[2], &f);
  fe_add(&r->at[1], &g, &r->at[0]);
  if (TAU_MU < 0) {
    fe_add(&r->at[1], &r->at[1], &r->at[2]);
  }
  fe_add(&r->at[3], &r->at[1], &t);
#endif
}

#endif
