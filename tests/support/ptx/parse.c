/* Turns PTX into decoded instructions, the first values of their rows, and the layout of the
 * variables. Braces make no scope here: a name that is declared again is the same register. */
#include <ctype.h>

#include "kernel.h"

enum { BUCKETS = 1 << 13, DYNAMIC_ALIGNMENT = 16 };

static const uint64_t UNSET_REGISTER = UINT64_C(0xFFF5A5A5FFA5A5A5); /* a NaN in both widths */

typedef struct symbol {
    struct symbol *next;
    uint64_t value;
    bool is_defined, is_dynamic_shared;
    int row, first_use; /* a row is given at the first use, and this is its line */
    char name[];
} symbol;

typedef struct parser {
    ptx_kernel *kernel;
    escape out;
    const char *rest;
    char token[4 * NAME_BYTES]; /* a word, a sign, or at the end nothing */
    int line, entries;
    symbol *buckets[BUCKETS];
} parser;

/* ---- Tokens ---- */

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || (c && strchr("_$%.", c));
}

static void advance(parser *p) {
    const char *at = p->rest;
    while (isspace((unsigned char)*at) || strncmp(at, "//", 2) == 0) {
        p->line += *at == '\n';
        at += *at == '/' ? strcspn(at, "\n") : 1;
    }
    size_t length = *at != '\0';
    while ((is_in_word(*at) || *at == '-') && is_in_word(at[length])) {
        length++;
    }
    if (length >= sizeof p->token) {
        fail_at(&p->out, p->line, "too long a word");
    }
    memcpy(p->token, at, length);
    p->token[length] = '\0';
    p->rest = at + length;
}

static bool accept(parser *p, const char *token) {
    const bool found = strcmp(p->token, token) == 0;
    if (found) {
        advance(p);
    }
    return found;
}

static void expect(parser *p, const char *token) {
    if (!accept(p, token)) {
        fail_at(&p->out, p->line, "'%s' where '%s' should be", p->token, token);
    }
}

/* An integer, or the bits of a float as in 0f3F800000. */
static uint64_t value_of_number(parser *p) {
    const bool is_float = p->token[0] == '0' && p->token[1] && strchr("fFdD", p->token[1]);
    char *end = NULL;
    const uint64_t value =
        is_float ? strtoull(p->token + 2, &end, 16) : strtoull(p->token, &end, 0);
    if (end == p->token || end[*end == 'U']) {
        fail_at(&p->out, p->line, "'%s' where a number should be", p->token);
    }
    return value;
}

static uint64_t take_number(parser *p) {
    const uint64_t value = value_of_number(p);
    advance(p);
    return value;
}

static bool find_type(const char *name, type *found) {
    static const struct {
        const char *name;
        type type;
    } types[] = {
        {"pred", {'p', 1}},   {"b8", {'b', 8}},    {"b16", {'b', 16}},   {"b32", {'b', 32}},
        {"b64", {'b', 64}},   {"u8", {'u', 8}},    {"u16", {'u', 16}},   {"u32", {'u', 32}},
        {"u64", {'u', 64}},   {"s8", {'s', 8}},    {"s16", {'s', 16}},   {"s32", {'s', 32}},
        {"s64", {'s', 64}},   {"f32", {'f', 32}},  {"f64", {'f', 64}},   {"f16", {'h', 16}},
        {"f16x2", {'h', 32}}, {"bf16", {'g', 16}}, {"bf16x2", {'g', 32}}};
    for (int i = 0; i < COUNT(types); i++) {
        if (name[0] == types[i].name[0] && strcmp(name, types[i].name) == 0) {
            *found = types[i].type;
            return true;
        }
    }
    return false;
}

/* ---- Symbols ---- */

static symbol *symbol_named(parser *p, const char *name) {
    unsigned hash = 0;
    for (const char *c = name; *c; c++) {
        hash = hash * 31 + (unsigned char)*c;
    }
    symbol **link = &p->buckets[hash % BUCKETS];
    while (*link && strcmp((*link)->name, name) != 0) {
        link = &(*link)->next;
    }
    if (!*link) {
        *link = zeroed(1, sizeof(symbol) + strlen(name) + 1);
        memcpy((*link)->name, name, strlen(name) + 1);
    }
    return *link;
}

static symbol *define(parser *p, const char *name, uint64_t value) {
    symbol *s = symbol_named(p, name);
    if (s->is_defined && s->value != value) {
        fail_at(&p->out, p->line, "%s is defined twice", name);
    }
    s->is_defined = true;
    s->value = value;
    return s;
}

static int take_row(parser *p) {
    const bool is_number = isdigit((unsigned char)p->token[0]) || p->token[0] == '-';
    symbol *s = is_number ? define(p, p->token, value_of_number(p)) : symbol_named(p, p->token);
    if (!s->row) {
        s->row = p->kernel->row_count++;
        s->first_use = p->line;
    }
    advance(p);
    return s->row;
}

static void define_special_registers(parser *p) {
    static const char *const names[FIRST_FREE_ROW] = {[THREAD_ROW] = "%tid.x",
                                                      [LANE_ROW] = "%laneid",
                                                      [THREADS_ROW] = "%ntid.x",
                                                      [GROUP_ROW] = "%ctaid.x",
                                                      [GROUPS_ROW] = "%nctaid.x"};
    for (int row = THREAD_ROW; row < FIRST_FREE_ROW; row++) {
        define(p, names[row], 0)->row = row;
    }
    define(p, "_", 0);
    p->kernel->row_count = FIRST_FREE_ROW;
}

static void set_initial_values(parser *p) {
    ptx_kernel *k = p->kernel;
    k->bytes[SHARED] += -k->bytes[SHARED] & (DYNAMIC_ALIGNMENT - 1);
    k->initial_values = zeroed((size_t)k->row_count, sizeof *k->initial_values);
    for (int i = 0; i < BUCKETS; i++) {
        for (const symbol *s = p->buckets[i]; s; s = s->next) {
            if (!s->is_defined) {
                fail_at(&p->out, s->first_use, "unknown name %s", s->name);
            }
            k->initial_values[s->row] =
                s->is_dynamic_shared ? (uint64_t)k->bytes[SHARED] : s->value;
        }
    }
}

/* ---- Declarations ---- */

static void parse_registers(parser *p) {
    advance(p); /* an instruction's own type is all that counts */
    do {
        char name[sizeof p->token + NAME_BYTES];
        const int stem = snprintf(name, sizeof name, "%s", p->token);
        advance(p);
        if (accept(p, "<")) {
            for (int i = (int)take_number(p); i-- > 0;) {
                snprintf(name + stem, NAME_BYTES, "%d", i);
                define(p, name, UNSET_REGISTER);
            }
            expect(p, ">");
        } else {
            define(p, name, UNSET_REGISTER);
        }
    } while (accept(p, ","));
}

static void parse_initialiser(parser *p, int offset, int element_bytes) {
    ptx_kernel *k = p->kernel;
    char *grown = zeroed((size_t)k->bytes[CONSTANT], 1);
    if (k->constants) {
        memcpy(grown, k->constants, (size_t)offset);
    }
    free(k->constants);
    k->constants = grown;
    if (accept(p, "=")) {
        accept(p, "{");
        do {
            const uint64_t value = take_number(p);
            CHECK(offset + element_bytes <= k->bytes[CONSTANT]);
            memcpy(grown + offset, &value, (size_t)element_bytes);
            offset += element_bytes;
        } while (accept(p, ","));
    }
}

/* A global variable lies among the constants, and so cannot be written. */
static void parse_variable(parser *p, space declared) {
    ptx_kernel *k = p->kernel;
    type element = {0};
    int alignment = 1;
    bool is_pointer = false;
    while (p->token[0] == '.') {
        if (accept(p, ".align")) {
            const int stated = (int)take_number(p);
            alignment = is_pointer ? alignment : stated;
        } else if (accept(p, ".ptr") || accept(p, ".global")) {
            is_pointer = true;
        } else if (find_type(p->token + 1, &element)) {
            alignment = alignment > element.bits / 8 ? alignment : element.bits / 8;
            advance(p);
        } else {
            fail_at(&p->out, p->line, "unknown attribute %s", p->token);
        }
    }
    int *end = &k->bytes[declared == GLOBAL ? CONSTANT : declared];
    const int offset = *end + (-*end & (alignment - 1));
    const uint64_t window = declared == GLOBAL ? (uint64_t)CONSTANT << SPACE_SHIFT : 0;
    symbol *s = define(p, p->token, window + (uint64_t)offset);
    advance(p);
    int bytes = element.bits / 8;
    if (accept(p, "[")) {
        s->is_dynamic_shared = strcmp(p->token, "]") == 0;
        bytes *= s->is_dynamic_shared ? 0 : (int)take_number(p);
        expect(p, "]");
    }
    *end = offset + bytes;
    if (declared == PARAMETER) {
        CHECK(k->parameter_count < MAX_PARAMETERS);
        k->parameters[k->parameter_count].offset = offset;
        k->parameters[k->parameter_count++].bytes = bytes;
    } else if (declared == CONSTANT || declared == GLOBAL) {
        parse_initialiser(p, offset, element.bits / 8);
    }
}

static void parse_directive(parser *p) {
    static const char *const spaces[GENERIC] = {".global", ".shared", ".local", ".const", ".param"};
    for (space s = GLOBAL; s < GENERIC; s++) {
        if (accept(p, spaces[s])) {
            parse_variable(p, s);
            return;
        }
    }
    if (accept(p, ".reg")) {
        parse_registers(p);
    } else if (accept(p, ".target")) {
        p->kernel->sm = (int)strtol(p->token + strlen("sm_"), NULL, 10);
        advance(p);
    } else if (accept(p, ".maxntid")) {
        p->kernel->max_threads = (int)take_number(p);
        while (accept(p, ",")) {
            p->kernel->max_threads *= (int)take_number(p);
        }
    } else if (accept(p, ".pragma")) {
        p->rest += strcspn(p->rest, ";\n");
        advance(p);
    } else if (accept(p, ".version") || accept(p, ".address_size") || accept(p, ".minnctapersm") ||
               accept(p, ".maxnreg") || (p->entries == 0 && accept(p, ".entry") && ++p->entries)) {
        advance(p);
    } else if (!accept(p, ".visible") && !accept(p, ".extern")) {
        fail_at(&p->out, p->line, "unknown directive %s", p->token);
    }
}

/* ---- Instructions ---- */

static void parse_operand(parser *p, instruction *in) {
    const bool is_vector = accept(p, "{");
    const bool is_address = accept(p, "[");
    do {
        if (in->operand_count == MAX_OPERANDS) {
            fail_at(&p->out, p->line, "too many operands");
        }
        in->operands[in->operand_count++] = take_row(p);
    } while (is_vector && accept(p, ","));
    if (is_address && accept(p, "+")) {
        in->offset = (int64_t)take_number(p);
    }
    if (is_vector || is_address) {
        expect(p, is_vector ? "}" : "]");
    }
}

/* Takes the types out of a word such as "mad.lo.s32", which leaves "mad_lo". */
static void take_name(parser *p, instruction *in, char *name) {
    char *end = name;
    char *rest = NULL;
    for (char *part = strtok_r(p->token, ".", &rest); part; part = strtok_r(NULL, ".", &rest)) {
        if (find_type(part, &in->source_type)) {
            in->type = in->type.bits ? in->type : in->source_type;
        } else {
            end = stpcpy(stpcpy(end, end == name ? "" : "_"), part);
        }
    }
    advance(p);
}

static bool decode_flow(const char *name, instruction *in) {
    static const struct {
        const char *name;
        flow flow;
    } flows[] = {{"bra", BRANCH}, {"bra_uni", BRANCH},   {"ret", EXIT},
                 {"exit", EXIT},  {"bar_sync", BARRIER}, {"barrier_sync", BARRIER}};
    for (int i = 0; i < COUNT(flows); i++) {
        if (strcmp(name, flows[i].name) == 0) {
            in->flow = flows[i].flow;
            return in->operand_count == (in->flow != EXIT);
        }
    }
    return false;
}

static void parse_instruction(parser *p) {
    instruction *in = &p->kernel->code[p->kernel->code_count++];
    in->line = p->line;
    if (accept(p, "@")) {
        in->guard_is_negated = accept(p, "!");
        in->guard = take_row(p);
    }
    char name[sizeof p->token] = "";
    take_name(p, in, name);
    while (p->token[0] && p->token[0] != ';' && (!in->operand_count || accept(p, ","))) {
        parse_operand(p, in);
        in->result_count = in->result_count ? in->result_count : in->operand_count;
    }
    if (p->token[0] != ';' ||
        !(decode_flow(name, in) || decode_arithmetic(name, in) || decode_access(name, in) ||
          decode_conversion(name, in) || decode_mma(name, in))) {
        fail_at(&p->out, in->line, "unknown instruction");
    }
}

static bool parse_module(parser *p) {
    if (setjmp(p->out.jump)) {
        return false;
    }
    ptx_kernel *k = p->kernel;
    define_special_registers(p);
    advance(p);
    while (p->token[0]) {
        if (strchr("(){},;", p->token[0])) {
            advance(p);
        } else if (p->token[0] == '.') {
            parse_directive(p);
        } else if (*p->rest == ':') {
            define(p, p->token, (uint64_t)k->code_count);
            p->rest++;
            advance(p);
        } else {
            parse_instruction(p);
        }
    }
    k->code[k->code_count++] = (instruction){.flow = EXIT, .line = p->line};
    set_initial_values(p);
    return true;
}

ptx_kernel *ptx_load(const char *text, ptx_fault *fault) {
    size_t statements = 2; /* with one that lacks its semicolon, and the final exit */
    for (const char *c = text; *c; c++) {
        statements += *c == ';';
    }
    ptx_kernel *kernel = zeroed(1, sizeof *kernel);
    *kernel = (ptx_kernel){
        .text = strdup(text), .max_threads = 1024, .code = zeroed(statements, sizeof(instruction))};
    CHECK(kernel->text);
    parser *p = zeroed(1, sizeof *p);
    p->kernel = kernel;
    p->out.text = p->rest = text;
    p->out.fault = fault;
    p->line = 1;
    const bool parsed = parse_module(p);
    for (int i = 0; i < BUCKETS; i++) {
        while (p->buckets[i]) {
            symbol *first = p->buckets[i];
            p->buckets[i] = first->next;
            free(first);
        }
    }
    free(p);
    if (!parsed) {
        ptx_unload(kernel);
        return NULL;
    }
    return kernel;
}

void ptx_unload(ptx_kernel *kernel) {
    free(kernel->text);
    free(kernel->code);
    free(kernel->initial_values);
    free(kernel->constants);
    free(kernel);
}

int ptx_max_threads(const ptx_kernel *kernel) {
    return kernel->max_threads;
}

int ptx_static_shared_bytes(const ptx_kernel *kernel) {
    return kernel->bytes[SHARED];
}

int ptx_parameter_bytes(const ptx_kernel *kernel, int index) {
    return index < kernel->parameter_count ? kernel->parameters[index].bytes : 0;
}

bool ptx_is_named(const ptx_kernel *kernel, const char *name) {
    char heading[256];
    snprintf(heading, sizeof heading, ".entry %s(", name);
    return strstr(kernel->text, heading) != NULL;
}
