// Runs one fuzz input on one backend. Results go into the transcript; laws that must hold on every
// backend are asserted here. -DFUZZ_CASE names the one symbol.
#include "transcript.h"
#include "unit.c"
#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const uint8_t *data;
  size_t size;
} Input;

// Past the end of the input come zeros.
static void take(Input *input, uint8_t *bytes, size_t length) {
  const size_t available = length < input->size ? length : input->size;
  memset(bytes, 0, length);
  memcpy(bytes, input->data, available);
  *input = (Input){input->data + available, input->size - available};
}

static uint8_t take_byte(Input *input) {
  uint8_t byte;
  take(input, &byte, 1);
  return byte;
}

static void take_element(Input *input, Fe *r) {
  uint8_t bytes[FIELD_BYTES];
  take(input, bytes, FIELD_BYTES);
#if FIELD_IS_GF254
  // The spare bits stay: the kernels must take halves that are not fully reduced.
  fe_from_bytes_vartime(r, bytes);
#else
  bytes[0] &= (1 << FIELD_BITS % 8) - 1;
  assert(fe_from_bytes_vartime(r, bytes));
#endif
}

// Below n: either short, or n minus something short, so that both ends of the range are common.
static void take_scalar(Input *input, Scalar *r) {
  uint8_t bytes[SCALAR_BYTES];
  take(input, bytes, SCALAR_BYTES);
  const bool from_top = bytes[0] & 0x80;
  bytes[0] &= (1 << (ORDER_BITS - 1) % 8) - 1;
  if (scalar_from_bytes(r, bytes) && from_top) {
    limbs_sub(r->limb, ORDER, r->limb, SCALAR_LIMBS);
  }
}

static uint8_t *reserve(Transcript *transcript, size_t length) {
  assert(transcript->length + length <= sizeof transcript->bytes);
  transcript->length += length;
  return transcript->bytes + transcript->length - length;
}

static void record_element(Transcript *transcript, const Fe *a) {
  fe_to_bytes(reserve(transcript, FIELD_BYTES), a);
}

static bool elements_equal(const Fe *a, const Fe *b) {
  Fe difference;
  fe_add(&difference, a, b);
  return fe_is_zero(&difference);
}

static void fuzz_field(Transcript *transcript, Input *input) {
  Fe a, b, c, ab, ac, first, second;
  take_element(input, &a);
  take_element(input, &b);
  take_element(input, &c);
  fe_mul(&ab, &a, &b);
  fe_mul(&ac, &a, &c);
  record_element(transcript, &ab);
  fe_mul_pair(&first, &b, &a, &second, &c, &a);
  assert(elements_equal(&first, &ab) && elements_equal(&second, &ac));

  fe_add(&first, &b, &c);
  fe_mul(&first, &first, &a);
  fe_add(&second, &ab, &ac);
  assert(elements_equal(&first, &second));

  fe_sqr(&first, &a);
  fe_mul(&second, &a, &a);
  assert(elements_equal(&first, &second));

  fe_invert(&first, &a);
  fe_invert_vartime(&second, &a);
  assert(elements_equal(&first, &second));
  record_element(transcript, &first);
  fe_mul(&first, &first, &ab);
  assert(fe_is_zero(&a) ? fe_is_zero(&first) : elements_equal(&first, &b));

  *reserve(transcript, 1) = (uint8_t)fe_trace(&a);
  if (fe_trace(&a) == 0) {
    fe_solve_quadratic_vartime(&first, &a);
    fe_sqr(&second, &first);
    fe_add(&second, &second, &first);
    assert(elements_equal(&second, &a));
  }
}

static void take_scalar_bytes(Input *input, uint8_t *bytes) {
  Scalar k;
  take_scalar(input, &k);
  scalar_to_bytes(bytes, &k);
}

static bool is_zero(const uint8_t *bytes, size_t length) {
  static const uint8_t zeros[BC_MAX_WIDE_BYTES];
  return memcmp(bytes, zeros, length) == 0;
}

// Records the result, and gives it.
static const uint8_t *combine(Transcript *transcript, const uint8_t *a, const uint8_t *b,
                              BcScalarOperation operation) {
  uint8_t *result = reserve(transcript, SCALAR_BYTES);
  const bool has_no_result = operation == BC_SCALAR_INVERT && is_zero(a, SCALAR_BYTES);
  assert((BC_UNIT.combine_scalars(result, a, b, operation) != BC_OK) == has_no_result);
  return result;
}

// (a + b) - b = a = a·b/b
static void fuzz_scalars(Transcript *transcript, Input *input) {
  uint8_t a[SCALAR_BYTES];
  uint8_t b[SCALAR_BYTES];
  take_scalar_bytes(input, a);
  take_scalar_bytes(input, b);
  const uint8_t *sum = combine(transcript, a, b, BC_SCALAR_ADD);
  const uint8_t *negative = combine(transcript, b, NULL, BC_SCALAR_NEGATE);
  assert(memcmp(combine(transcript, sum, negative, BC_SCALAR_ADD), a, SCALAR_BYTES) == 0);
  const uint8_t *product = combine(transcript, a, b, BC_SCALAR_MULTIPLY);
  const uint8_t *inverse = combine(transcript, b, NULL, BC_SCALAR_INVERT);
  const uint8_t *quotient = combine(transcript, product, inverse, BC_SCALAR_MULTIPLY);
  assert(memcmp(quotient, is_zero(b, SCALAR_BYTES) ? b : a, SCALAR_BYTES) == 0);
}

// Appending a byte multiplies by 256 and adds it, and a reduction to a key is one.
static void fuzz_reduction(Transcript *transcript, Input *input) {
  static const uint8_t radix[SCALAR_BYTES] = {[SCALAR_BYTES - 2] = 1};
  const size_t length = 1 + take_byte(input);
  uint8_t *integer = malloc(length);
  uint8_t whole[SCALAR_BYTES];
  uint8_t head[SCALAR_BYTES];
  uint8_t last[SCALAR_BYTES] = {0};
  take(input, integer, length);
  last[SCALAR_BYTES - 1] = integer[length - 1];
  BC_UNIT.reduce_scalar(whole, integer, length, false);
  BC_UNIT.reduce_scalar(head, integer, length - 1, false);
  const uint8_t *shifted = combine(transcript, head, radix, BC_SCALAR_MULTIPLY);
  assert(memcmp(combine(transcript, shifted, last, BC_SCALAR_ADD), whole, SCALAR_BYTES) == 0);
  uint8_t *key = reserve(transcript, SCALAR_BYTES);
  const BcStatus status = BC_UNIT.reduce_scalar(key, integer, length, true);
  assert((status == BC_OK) != is_zero(integer, length));
  assert(BC_UNIT.check_secret_key(key) == status);
  free(integer);
}

// Exact allocations, so that AddressSanitizer sees a read or write of one byte too many.
static void fuzz_decoding(Transcript *transcript, Input *input) {
  const size_t lengths[] = {SEC1_COMPRESSED_BYTES, SEC1_UNCOMPRESSED_BYTES, input->size};
  const size_t length = lengths[take_byte(input) % 3];
  uint8_t *key = malloc(length);
  uint8_t *point = malloc(SEC1_UNCOMPRESSED_BYTES);
  uint8_t *again = malloc(SEC1_COMPRESSED_BYTES);
  take(input, key, length);
  const BcStatus status = BC_UNIT.convert_public_key(point, key, length, false);
  *reserve(transcript, 1) = status;
  memcpy(reserve(transcript, SEC1_UNCOMPRESSED_BYTES), point, SEC1_UNCOMPRESSED_BYTES);
  if (status == BC_OK) {
    assert(BC_UNIT.convert_public_key(again, point, SEC1_UNCOMPRESSED_BYTES, true) == BC_OK);
    assert(memcmp(key + 1, point + 1, length - 1) == 0);
    assert(key[0] == SEC1_UNCOMPRESSED || (key[0] & 1) == (again[0] & 1));
  }
  free(key);
  free(point);
  free(again);
}

// The fixed-base and variable-base recodings must agree, and a signature must verify.
static void fuzz_multiplication(Transcript *transcript, Input *input) {
  static const uint8_t one[SCALAR_BYTES] = {[SCALAR_BYTES - 1] = 1};
  static uint8_t generator[SEC1_COMPRESSED_BYTES];
  if (generator[0] == 0) {
    BC_UNIT.public_key(generator, one, true);
  }
  uint8_t key[SCALAR_BYTES];
  uint8_t x[FIELD_BYTES];
  take_scalar_bytes(input, key);
  uint8_t *point = reserve(transcript, SEC1_COMPRESSED_BYTES);
  const BcStatus status = BC_UNIT.public_key(point, key, true);
  assert(BC_UNIT.shared_secret(x, key, generator, sizeof generator, false) == status);
  assert(memcmp(x, point + 1, FIELD_BYTES) == 0);
  uint8_t digest[SCALAR_BYTES];
  uint8_t nonce[SCALAR_BYTES];
  take_scalar_bytes(input, nonce);
  take(input, digest, SCALAR_BYTES);
  uint8_t *signature = reserve(transcript, 2 * SCALAR_BYTES);
  if (BC_UNIT.sign(signature, key, digest, nonce) == BC_OK) {
    assert(BC_UNIT.verify(signature, digest, point, SEC1_COMPRESSED_BYTES) == BC_OK);
  }
}

// b·(a·G) = (a·b)·G and a·G + b·G = (a + b)·G, where b may also be a or -a. A refusal is zeros.
static void fuzz_group(Transcript *transcript, Input *input) {
  const uint8_t choice = take_byte(input);
  const bool compressed = choice & 1;
  const size_t length = sec1_length(compressed);
  uint8_t a[SCALAR_BYTES];
  uint8_t other[SCALAR_BYTES];
  take_scalar_bytes(input, a);
  take_scalar_bytes(input, other);
  const uint8_t *choices[] = {other, other, a, combine(transcript, a, NULL, BC_SCALAR_NEGATE)};
  const uint8_t *b = choices[choice / 2 % 4];
  uint8_t p[SEC1_UNCOMPRESSED_BYTES];
  uint8_t q[SEC1_UNCOMPRESSED_BYTES];
  uint8_t expected[SEC1_UNCOMPRESSED_BYTES];
  if (BC_UNIT.public_key(p, a, compressed) || BC_UNIT.public_key(q, b, !compressed)) {
    return;
  }
  uint8_t *product = reserve(transcript, length);
  assert(BC_UNIT.multiply_point(product, b, p, length, compressed) == BC_OK);
  BC_UNIT.public_key(expected, combine(transcript, a, b, BC_SCALAR_MULTIPLY), compressed);
  assert(memcmp(product, expected, length) == 0);

  uint8_t *sum = reserve(transcript, length);
  const BcStatus status =
      BC_UNIT.add_points(sum, p, length, q, sec1_length(!compressed), compressed);
  BC_UNIT.public_key(expected, combine(transcript, a, b, BC_SCALAR_ADD), compressed);
  assert(status == (is_zero(expected, length) ? BC_PUBLIC_INFINITY : BC_OK));
  assert(memcmp(sum, expected, length) == 0);
}

// Batches, which run exchanges side by side, must answer as single calls do. Some keys are spoilt.
static void fuzz_batch(Transcript *transcript, Input *input) {
  const uint8_t choice = take_byte(input);
  const bool flag = choice & 1;
  const size_t count = choice / 2 % 11;
  const size_t length = sec1_length(flag);
  BcExchange *batch = malloc(count * sizeof *batch);
  Scalar step;
  take_scalar(input, &step);
  Scalar k = step;
  for (size_t i = 0; i < count; i++) {
    scalar_to_bytes(batch[i].secret_key, &k);
    batch[i].secret_key[0] |= take_byte(input) >> 5 == 1 ? 0xff : 0;
    scalar_add(&k, &k, &step);
  }
  BC_UNIT.public_keys(batch, count, flag);
  for (BcExchange *exchange = batch; exchange < batch + count; exchange++) {
    uint8_t *point = reserve(transcript, length);
    assert(exchange->status == BC_UNIT.public_key(point, exchange->secret_key, flag));
    assert(memcmp(point, exchange->public_key, length) == 0);
    exchange->public_key[FIELD_BYTES] ^= take_byte(input) >> 6 == 1;
    exchange->public_key_length = (uint8_t)length;
  }
  BC_UNIT.shared_secrets(batch, count, choice >> 7);
  for (const BcExchange *exchange = batch; exchange < batch + count; exchange++) {
    uint8_t *x = reserve(transcript, FIELD_BYTES);
    assert(exchange->status == BC_UNIT.shared_secret(x, exchange->secret_key, exchange->public_key,
                                                     length, choice >> 7));
    assert(memcmp(x, exchange->shared_secret, FIELD_BYTES) == 0);
  }
  free(batch);
}

// The backends have different compressions, and must agree.
static void fuzz_hashing(Transcript *transcript, Input *input) {
  const uint8_t choice = take_byte(input);
  const size_t length = take_byte(input);
  uint8_t state[BC_HASH_STATE_BYTES] = {0};
  uint8_t key[BC_HASH_KEY_BYTES];
  uint8_t *message = malloc(length > 0 ? length : 1);
  take(input, key, sizeof key);
  take(input, message, length);
  BC_UNIT.hash(reserve(transcript, BC_HASH_BYTES), state, key, message, length, choice & 1);
  assert(is_zero(state, sizeof state));
  BC_UNIT.derive_nonce(reserve(transcript, SCALAR_BYTES), message, length, choice >> 6);
  free(message);
}

void FUZZ_CASE(Transcript *transcript, const uint8_t *data, size_t size) {
  // The slow kinds cost hundreds of the others, so each gets one selector in 256.
  typedef void Kind(Transcript *, Input *);
  static Kind *const QUICK[] = {fuzz_field, fuzz_scalars, fuzz_decoding};
  static Kind *const SLOW[256] = {['M'] = fuzz_multiplication,
                                  ['G'] = fuzz_group,
                                  ['B'] = fuzz_batch,
                                  ['R'] = fuzz_reduction,
                                  ['H'] = fuzz_hashing};
  Input input = {data, size};
  const uint8_t selector = take_byte(&input);
  (SLOW[selector] ? SLOW[selector] : QUICK[selector % 3])(transcript, &input);
#ifdef FUZZ_PLANT
  transcript->bytes[0] ^= size % 16 == 5; // the length of no seed
#endif
}
