// Compound products where nothing beats a pair of plain ones. Include it after fe_mul_pair.
#ifndef BC_GF2M_IN_PAIRS_H
#define BC_GF2M_IN_PAIRS_H

static inline void fe_mul_both(Fe *r, Fe *s, const Fe *a, const Fe *b, const Fe *c) {
  fe_mul_pair(r, a, b, s, a, c);
}

static inline void fe_mul_sum(Fe *r, const Fe *a, const Fe *b, const Fe *c, const Fe *d) {
  Fe second;
  fe_mul_pair(r, a, b, &second, c, d);
  fe_add(r, r, &second);
}

#endif
