/* Builds and prints butterflies.
 *
 * A value carries a pending real or imaginary weight, which the next addition takes in as its
 * factor. So every multiplication is half of a fused multiply-add, and a constant rotation
 * (c + i s) x = c (x + i (s/c) x) is one node. Input 0 is the first operand on its way to every
 * output, so no weight is left at the end. */
#include "gen/butterfly.h"

#include <math.h>
#include <stdbool.h>

#include "math/extended.h"

enum { MAX_RADIX = 32, MAX_NODES = 512 };

/* a + factor * b, or a + factor * i * b. A graph's first nodes are its inputs instead. */
typedef struct graph_node {
    int a, b;
    bool times_i;
    double factor;
} graph_node;

typedef struct node_list {
    int node_count;
    graph_node nodes[MAX_NODES];
} node_list;

typedef struct value {
    int node;
    bool times_i;
    gy_extended weight;
} value;

static const double TOLERANCE = 1e-12; /* distinct constants are much further apart */

static bool is_unit(double factor) {
    return fabs(fabs(factor) - 1) < TOLERANCE;
}

static value scaled(value x, gy_extended factor) {
    x.weight = gy_times(x.weight, factor);
    return x;
}

static value negated(value x) {
    x.weight = gy_negated(x.weight);
    return x;
}

static value times_i(value x) {
    return (value){x.node, !x.times_i, x.times_i ? gy_negated(x.weight) : x.weight};
}

static value sum(node_list *graph, value a, value b) {
    const double factor = gy_over(b.weight, a.weight).high * (a.times_i && !b.times_i ? -1 : 1);
    graph->nodes[graph->node_count] = (graph_node){a.node, b.node, a.times_i != b.times_i, factor};
    a.node = graph->node_count++;
    return a;
}

/* x exp(-2 pi i k/n). The larger part becomes the weight: mirrored angles then share it, and their
 * sum needs no factor. */
static value rotated(node_list *graph, value x, int k, int n) {
    const gy_extended_complex w = gy_extended_root(k, n);
    value real = scaled(x, w.re);
    value imaginary = negated(scaled(times_i(x), w.im));
    bool mostly_real = fabs(real.weight.high) + TOLERANCE >= fabs(imaginary.weight.high);
    value major = mostly_real ? real : imaginary;
    value minor = mostly_real ? imaginary : real;
    return fabs(minor.weight.high) < TOLERANCE ? major : sum(graph, major, minor);
}

/* Inputs j and n - j meet the same cosine and opposite sines. */
static void odd_prime_dft(node_list *graph, value *x, int n) {
    value sums[MAX_RADIX];
    value differences[MAX_RADIX] = {{0}};
    const value first = x[0];
    for (int j = 1; j <= n / 2; j++) {
        sums[j] = sum(graph, x[j], x[n - j]);
        differences[j] = sum(graph, x[j], negated(x[n - j]));
    }
    for (int j = 1; j <= n / 2; j++) {
        x[0] = sum(graph, x[0], sums[j]);
    }
    for (int k = 1; k <= n / 2; k++) {
        value even = first;
        value odd = scaled(differences[1], gy_extended_root(k, n).im);
        for (int j = 1; j <= n / 2; j++) {
            const gy_extended_complex w = gy_extended_root(j * k, n);
            even = sum(graph, even, scaled(sums[j], w.re));
            if (j > 1) {
                odd = sum(graph, odd, scaled(differences[j], w.im));
            }
        }
        x[k] = sum(graph, even, negated(times_i(odd)));
        x[n - k] = sum(graph, even, times_i(odd));
    }
}

/* The length of the second stage: a factor coprime to the rest if there is one, since that needs no
 * twiddles, and otherwise one near the square root. n itself for a prime. */
static int second_stage(int n, bool *coprime) {
    int prime = 2;
    while (n % prime) {
        prime++;
    }
    int power = prime;
    while (n % (power * prime) == 0) {
        power *= prime;
    }
    *coprime = power < n;
    if (*coprime) {
        return power;
    }
    return n % 16 == 0 ? 4 : prime;
}

static void dft(node_list *graph, value *x, int n) {
    if (n == 2) {
        const value first = x[0];
        x[0] = sum(graph, first, x[1]);
        x[1] = sum(graph, first, negated(x[1]));
        return;
    }
    bool coprime = false;
    const int n2 = second_stage(n, &coprime);
    const int n1 = n / n2;
    if (n1 == 1) {
        odd_prime_dft(graph, x, n);
        return;
    }
    value columns[MAX_RADIX] = {{0}};
    for (int j2 = 0; j2 < n2; j2++) {
        for (int j1 = 0; j1 < n1; j1++) {
            columns[j2 * n1 + j1] = x[(j1 * n2 + j2 * (coprime ? n1 : 1)) % n];
        }
        dft(graph, columns + j2 * n1, n1);
    }
    for (int k1 = 0; k1 < n1; k1++) {
        value row[MAX_RADIX] = {{0}};
        for (int j2 = 0; j2 < n2; j2++) {
            row[j2] = rotated(graph, columns[j2 * n1 + k1], coprime ? 0 : j2 * k1, n);
        }
        dft(graph, row, n2);
        for (int k = k1; k < n; k += n1) {
            x[k] = row[coprime ? k % n2 : k / n1];
        }
    }
}

/* As a hexadecimal integer and an exponent: exact, and with no decimal point for a locale to
 * change. */
static void print_constant(double constant, gy_text *text) {
    int exponent = 0;
    double digits = ldexp(frexp(fabs(constant), &exponent), 53);
    gy_text_printf(text, "(real)%s0x%llxp%d", constant < 0 ? "-" : "", (unsigned long long)digits,
                   exponent - 53);
}

static void print_node(const graph_node *node, int index, gy_text *text) {
    const char *suffix = node->times_i ? "_i" : "";
    gy_text_printf(text, "    const cvec t%d = ", index);
    if (is_unit(node->factor)) {
        gy_text_printf(text, "%s%s(t%d", node->factor > 0 ? "add" : "sub", suffix, node->a);
    } else {
        gy_text_printf(text, "add_times%s(t%d, ", suffix, node->a);
        print_constant(node->factor, text);
    }
    gy_text_printf(text, ", t%d);\n", node->b);
}

/* Nodes are made one small DFT after another. Loading late and storing early in that order keeps
 * the fewest values in registers. */
gy_butterfly_cost gy_print_butterfly(int radix, gy_text *text) {
    node_list graph = {.node_count = radix};
    value x[MAX_RADIX] = {{0}};
    for (int leg = 0; leg < radix; leg++) {
        x[leg] = (value){.node = leg, .weight = gy_extend(1)};
    }
    dft(&graph, x, radix);
    gy_butterfly_cost cost = {.operations = graph.node_count - radix};
    bool loaded[MAX_RADIX] = {false};
    for (int i = radix; i < graph.node_count; i++) {
        const graph_node *node = &graph.nodes[i];
        for (int leg = 0; leg < radix; leg++) {
            if (!loaded[leg] && (node->a == leg || node->b == leg)) {
                gy_text_printf(text, "    const cvec t%d = load(p, %d);\n", leg, leg);
                loaded[leg] = true;
            }
        }
        print_node(node, i, text);
        cost.multiplications += !is_unit(node->factor);
        for (int leg = 0; leg < radix; leg++) {
            if (x[leg].node == i) {
                gy_text_printf(text, "    store(p, %d, t%d);\n", leg, i);
            }
        }
    }
    return cost;
}
