// Point formulas for y² + xy = x³ + ux² + c², where c = √b lies in the subfield.
//
// A point is (X : S : Z : T) with x = X/Z, y + x² + ux = S/Z² and T = XZ; infinity is
// (1 : 1 : 0 : 0). The group is the subgroup H of order n and its coset H + N, where N = (0, c)
// has order 2. Doubling is right for every point. Addition is right for every two different
// points, so always when one is in H and the other in H + N, and callers add only such pairs.
//
// These are T. Pornin's complete formulas (ePrint 2023/1688). He keeps every point in H + N, at the
// price of products by c in each addition; alternating between H and H + N needs none.
#ifndef BC_GLS_POINT_H
#define BC_GLS_POINT_H

#include "curve/affine.h"

typedef struct {
  Fe x, s, z, t;
} GlsPoint;

// Z = 1 and T = X.
typedef struct {
  Fe x, s;
} GlsAffine;

// By coordinates, so that they can stay in registers and are stored as wide as they are loaded.
ALWAYS_INLINE void gls_copy(GlsPoint *r, const GlsPoint *p) {
  r->x = p->x;
  r->s = p->s;
  r->z = p->z;
  r->t = p->t;
}

static inline void gls_extend(GlsPoint *r, const GlsAffine *p) {
  r->x = p->x;
  r->s = p->s;
  fe_set_bit(&r->z, 1);
  r->t = p->x;
}

static inline void gls_from_affine(GlsPoint *r, const Affine *p) {
  GlsAffine shifted = {.x = p->x};
  Fe ux;
  fe_mul_u(&ux, &p->x);
  fe_sqr(&shifted.s, &p->x);
  fe_add(&shifted.s, &shifted.s, &ux);
  fe_add(&shifted.s, &shifted.s, &p->y);
  gls_extend(r, &shifted);
}

// p + N = (cZ : c(S + T) : X : cT), which moves a point between H and H + N.
NEVER_INLINE void gls_add_order_two(GlsPoint *p) {
  const Fe x = p->x;
  fe_add(&p->s, &p->s, &p->t);
  fe_mul_sqrt_b(&p->x, &p->z);
  fe_mul_sqrt_b(&p->s, &p->s);
  fe_mul_sqrt_b(&p->t, &p->t);
  p->z = x;
}

// The x coordinate of p + N, which is c/x.
static inline void gls_shifted_x(Fe *numerator, Fe *denominator, const GlsPoint *p) {
  fe_mul_sqrt_b(numerator, &p->z);
  *denominator = p->x;
}

// The point p + N has x = cZ²/T and y/x = (S + T)/T + x + u.
NEVER_INLINE void gls_shifted(Projective *r, const GlsPoint *p) {
  fe_sqr(&r->x, &p->z);
  fe_mul_sqrt_b(&r->x, &r->x);
  fe_mul_u(&r->slope, &p->t);
  fe_add(&r->slope, &r->slope, &p->t);
  fe_add(&r->slope, &r->slope, &p->s);
  fe_add(&r->slope, &r->slope, &r->x);
  r->denominator = p->t;
}

ALWAYS_INLINE void gls_negate_if(GlsPoint *p, LaneMask mask) { fe_add_masked(&p->s, mask, &p->t); }

ALWAYS_INLINE void fe_conjugate_if(Fe *a, LaneMask mask) {
  Fe conjugate;
  fe_conjugate(&conjugate, a);
  fe_select(a, mask, &conjugate, a);
}

// ψ conjugates each coordinate, then adds (u + 1)T to S. It fixes N, so it keeps H and H + N.
ALWAYS_INLINE void gls_psi_if(GlsPoint *p, LaneMask mask) {
  // The conjugate of uT is (u + 1) times the conjugate of T.
  Fe ut;
  fe_mul_u(&ut, &p->t);
  fe_add_masked(&p->s, mask, &ut);
  fe_conjugate_if(&p->x, mask);
  fe_conjugate_if(&p->s, mask);
  fe_conjugate_if(&p->z, mask);
  fe_conjugate_if(&p->t, mask);
}

// ψ^rotate·p, negated if `negate`.
ALWAYS_INLINE void gls_turn_affine(GlsAffine *r, const GlsAffine *p, LaneMask rotate,
                                   LaneMask negate) {
  GlsPoint point;
  gls_extend(&point, p);
  gls_psi_if(&point, rotate);
  gls_negate_if(&point, negate);
  r->x = point.x;
  r->s = point.s;
}

ALWAYS_INLINE void gls_times_u_plus_c(Fe *r, const Fe *a) {
  Fe ua;
  fe_mul_u(&ua, a);
  fe_mul_sqrt_b(r, a);
  fe_add(r, r, &ua);
}

// p = 2p, which is in H. With B = X² + cZ², A = S + uT + X² and W = B + T:
//   Z' = T², X' = B², T' = X'Z', S' = (A(A + W) + (u + c)Z' + X')² + T'.
// That is 2M + 5S and two products by c. For 2S more, both products can be by W:
//   T' = (BW + X')², S' = ((A + B)W + A² + (u + c)Z')².
ALWAYS_INLINE void gls_double_once(GlsPoint *p) {
  Fe a;
  Fe b;
  Fe w;
  Fe rest;
  // B is made as its conjugate, so that two conjugations cancel on the way to X'.
  fe_sqr_conjugate(&b, &p->z);
  fe_mul_sqrt_b(&b, &b);
  fe_sqr_conjugate(&a, &p->x);
  fe_add(&b, &b, &a);
  fe_sqr_conjugate(&p->x, &b);
  fe_conjugate(&b, &b);
  fe_conjugate(&a, &a);
  fe_sqr(&p->z, &p->t);
  fe_mul_u(&w, &p->t);
  fe_add(&w, &w, &p->s);
  fe_add(&a, &a, &w);
  fe_add(&w, &b, &p->t);
#if FE_PREPARES_FACTORS
  gls_times_u_plus_c(&rest, &p->z);
  fe_add(&p->s, &a, &b);
  fe_sqr(&a, &a);
  fe_add(&rest, &rest, &a);
  fe_mul_both(&p->t, &p->s, &w, &b, &p->s);
  fe_add(&p->t, &p->t, &p->x);
  fe_sqr(&p->t, &p->t);
  fe_add(&p->s, &p->s, &rest);
  fe_sqr(&p->s, &p->s);
#else
  fe_add(&w, &w, &a);
  fe_mul_pair(&p->t, &p->x, &p->z, &p->s, &a, &w);
  gls_times_u_plus_c(&rest, &p->z);
  fe_add(&rest, &rest, &p->x);
  fe_add(&p->s, &p->s, &rest);
  fe_sqr(&p->s, &p->s);
  fe_add(&p->s, &p->s, &p->t);
#endif
}

// r = 2^times·p
NEVER_INLINE void gls_double(GlsPoint *r, const GlsPoint *p, int times) {
  GlsPoint q;
  gls_copy(&q, p);
  KEEP_ROLLED for (int i = 0; i < times; i++) { gls_double_once(&q); }
  gls_copy(r, &q);
}

// The terms of p1 + p2, from which
//   X3 = p + d, Z3 = f + g, S3 = Z3(d + e) + g·X3, T3 = Z3·X3.
typedef struct {
  Fe d; // S1(S2 + T2)
  Fe e; // (u + 1)T1·T2
  Fe p; // (S1 + T1)S2
  Fe f; // (Z1·X2)²
  Fe g; // (X1·Z2)²
} GlsTerms;

// Sets d and p, 2M, and completes e from T1·T2.
ALWAYS_INLINE void gls_slope_terms(GlsTerms *r, const GlsPoint *p1, const Fe *s2, const Fe *t2) {
  Fe first;
  Fe second;
  fe_add(&first, &p1->s, &p1->t);
  fe_add(&second, s2, t2);
  fe_mul_pair(&r->d, &p1->s, &second, &r->p, &first, s2);
  fe_mul_u(&first, &r->e);
  fe_add(&r->e, &r->e, &first);
}

// 5M + 2S
ALWAYS_INLINE void gls_terms(GlsTerms *r, const GlsPoint *p1, const GlsPoint *p2) {
  fe_mul_pair(&r->f, &p1->z, &p2->x, &r->g, &p1->x, &p2->z);
  fe_mul(&r->e, &p1->t, &p2->t);
  gls_slope_terms(r, p1, &p2->s, &p2->t);
  fe_sqr(&r->f, &r->f);
  fe_sqr(&r->g, &r->g);
}

// 3M
ALWAYS_INLINE void gls_from_terms(GlsPoint *r, const GlsTerms *terms) {
  Fe t;
  fe_add(&r->x, &terms->p, &terms->d);
  fe_add(&r->z, &terms->f, &terms->g);
  fe_add(&t, &terms->d, &terms->e);
  fe_mul_both(&r->t, &r->s, &r->z, &r->x, &t);
  fe_mul(&t, &terms->g, &r->x);
  fe_add(&r->s, &r->s, &t);
}

// r = p1 + p2 for p1 ≠ p2, 8M + 2S.
NEVER_INLINE void gls_add(GlsPoint *r, const GlsPoint *p1, const GlsPoint *p2) {
  GlsTerms terms;
  gls_terms(&terms, p1, p2);
  gls_from_terms(r, &terms);
}

// r = p1 + p2 for p1 ≠ p2, 7M + 2S.
NEVER_INLINE void gls_add_affine(GlsPoint *r, const GlsPoint *p1, const GlsAffine *p2) {
  GlsTerms terms;
  fe_mul_both(&terms.f, &terms.e, &p2->x, &p1->z, &p1->t);
  gls_slope_terms(&terms, p1, &p2->s, &p2->x);
  fe_sqr(&terms.f, &terms.f);
  fe_sqr(&terms.g, &p1->x);
  gls_from_terms(r, &terms);
}

// p1 + p2 and p1 - p2 for p1 ≠ ±p2, 12M + 2S. No aliasing.
NEVER_INLINE void gls_add_and_subtract(GlsPoint *sum, GlsPoint *difference, const GlsPoint *p1,
                                       const GlsPoint *p2) {
  GlsTerms terms;
  gls_terms(&terms, p1, p2);
  gls_from_terms(sum, &terms);
  // Negating p2 turns d into S1·S2, and adds T1·T2 = u·e to p + d.
  fe_mul(&terms.d, &p1->s, &p2->s);
  fe_mul_u(&terms.p, &terms.e);
  fe_add(&terms.p, &terms.p, &sum->x);
  fe_add(&terms.p, &terms.p, &terms.d);
  gls_from_terms(difference, &terms);
}

#endif
