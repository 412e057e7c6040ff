/* Count all placements of non-attacking wazirs on an n x n board modulo 2^62 - 57, by inclusion
 * and exclusion, in place and on one thread. It takes 8 * Fibonacci(n + 2) bytes: 5.3 GiB for 42.
 * Build: gcc -O3 -march=native hard_squares_subsets.c -o hard_squares_subsets
 * Run:   ./hard_squares_subsets 42
 *
 * A word is a row with no two adjacent wazirs, and f(s) counts the placements whose last row is s.
 * Let F(u) be the sum of f(s) over the words s that contain u. A word t may follow those that it
 * does not meet, so the next f(t) is the sum of (-1)^|u| F(u) over the subsets u of t. Each of the
 * two sums is taken one column at a time. The halves of the board are alike, so after m rows the
 * count for 2m - 1 rows is the sum of f(s)^2, and that for 2m rows the sum of (-1)^|u| F(u)^2.
 *
 * Words are in ascending order. So those of k columns are the words of k - 1 columns, and then
 * those of k - 2 columns with a wazir added in column k. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define PRIME ((UINT64_C(1) << 62) - 57)
#define MAX_N 50
#define INLINE static inline __attribute__((always_inline))

static size_t table[MAX_N + 2] = {1, 1};
static size_t *const words = table + 1; /* words[k]: the words of k columns, k >= -1 */

INLINE uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }
INLINE uint64_t add(uint64_t a, uint64_t b) { return least(a + b, a + b - PRIME); }
INLINE uint64_t subtract(uint64_t a, uint64_t b) { return least(a - b, a - b + PRIME); }

enum direction { SUPERSETS, SUBSETS };

/* One column of a sum, for `length` words without a wazir there and the same words with one. */
INLINE void column(uint64_t *restrict without, uint64_t *restrict with, size_t length,
                   enum direction over) {
    if (over == SUPERSETS)
        for (size_t i = 0; i < length; i++)
            without[i] = add(without[i], with[i]);
    else
        for (size_t i = 0; i < length; i++)
            with[i] = subtract(without[i], with[i]);
}

/* `sum` for a few columns, with constant lengths so that the compiler writes it out. */
#define SHORT_SUM(name, one_less, two_less, without, with)                                         \
    INLINE void name(uint64_t *f, enum direction over) {                                           \
        column(f, f + without, with, over);                                                        \
        one_less(f, over);                                                                         \
        two_less(f + without, over);                                                               \
    }
#define sum0(f, over)
SHORT_SUM(sum1, sum0, sum0, 1, 1)
SHORT_SUM(sum2, sum1, sum0, 2, 1)
SHORT_SUM(sum3, sum2, sum1, 3, 2)
SHORT_SUM(sum4, sum3, sum2, 5, 3)
SHORT_SUM(sum5, sum4, sum3, 8, 5)
SHORT_SUM(sum6, sum5, sum4, 13, 8)
SHORT_SUM(sum7, sum6, sum5, 21, 13)

/* Either sum over k columns. They may come in any order, since a word's subsets are words too. */
static void sum(uint64_t *f, int k, enum direction over) {
    if (k == 7)
        over == SUPERSETS ? sum7(f, SUPERSETS) : sum7(f, SUBSETS);
    else if (k == 6)
        over == SUPERSETS ? sum6(f, SUPERSETS) : sum6(f, SUBSETS);
    else if (k > 0) {
        column(f, f + words[k - 1], words[k - 2], over);
        sum(f, k - 1, over);
        sum(f + words[k - 1], k - 2, over);
    }
}

/* The sum of the squares; if `is_signed`, those of words with an odd number of wazirs are negative. */
static uint64_t squares(const uint64_t *f, int k, int is_signed) {
    if (k < 1)
        return (unsigned __int128)f[0] * f[0] % PRIME;
    uint64_t without = squares(f, k - 1, is_signed);
    uint64_t with = squares(f + words[k - 1], k - 2, is_signed);
    return is_signed ? subtract(without, with) : add(without, with);
}

int main(int argc, char **argv) {
    int n = argc == 2 ? atoi(argv[1]) : 0;
    if (n < 1 || n > MAX_N) {
        fprintf(stderr, "usage: hard_squares_subsets N   (1 <= N <= %d)\n", MAX_N);
        return 2;
    }
    for (int k = 1; k <= n; k++)
        words[k] = words[k - 1] + words[k - 2];
    uint64_t *f = malloc(words[n] * sizeof *f);
    if (!f) {
        fputs("out of memory\n", stderr);
        return 1;
    }
    for (size_t i = 0; i < words[n]; i++)
        f[i] = 1;
    for (int rows = 1; 2 * rows < n; rows++) {
        sum(f, n, SUPERSETS);
        sum(f, n, SUBSETS);
    }
    if (n % 2 == 0)
        sum(f, n, SUPERSETS);
    printf("n=%d residue=%" PRIu64 "\n", n, squares(f, n, n % 2 == 0));
    free(f);
    return 0;
}
