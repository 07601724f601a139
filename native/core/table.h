// How the generator declares a large table. The addon links many units of one curve, which each
// define its tables; the linker then keeps one copy of each.
#ifndef BC_TABLE_H
#define BC_TABLE_H

#ifndef BC_SHARE_TABLES
#define TABLE static const
#elif defined(_WIN32)
#define TABLE __attribute__((selectany)) const
#else
#define TABLE __attribute__((weak)) const
#endif

#endif
