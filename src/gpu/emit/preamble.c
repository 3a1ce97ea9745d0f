/* Prints what makes one dialect of kernel either CUDA C++ or OpenCL C. */
#include "gpu/emit/preamble.h"

static const char CUDA[] =
    "typedef long long offset;\ntypedef signed char schar;\n"
    "#define FUNCTION __device__ __forceinline__\n"
    "#define GLOBAL\n"
    "#define SHARED\n"
    "#define KERNEL extern \"C\" __global__ __launch_bounds__(THREADS, RESIDENT)\n"
    "#define DECLARE_SHARED(name, count) extern __shared__ cvec name[]\n"
    /* With its range known, dividing a thread's number takes a shift or nothing. */
    "#define THREAD ((int)(threadIdx.x % THREADS))\n"
    "#define GROUP blockIdx.x\n"
    "#define BARRIER __syncthreads()\n"
    "#define UNROLL_A_LITTLE _Pragma(\"unroll 2\")\n"
    "#define CONSTANT(pointer) __ldg(pointer)\n"
    "#define BITS_OF __float_as_uint\n"
    "#define FLOAT_OF __uint_as_float\n"
    /* Spelt out, so that no two copies of the same code are contracted differently. */
    "#define MAD(a, b, c) fma(a, b, c)\n";

static const char OPENCL[] =
    "typedef long offset;\ntypedef char schar;\n"
    "#define FUNCTION static inline\n"
    "#define GLOBAL __global\n"
    "#define SHARED __local\n"
    "#define KERNEL __kernel __attribute__((reqd_work_group_size(THREADS, 1, 1)))\n"
    "#define DECLARE_SHARED(name, count) __local cvec name[count]\n"
    "#define THREAD ((int)get_local_id(0))\n"
    "#define GROUP get_group_id(0)\n"
    "#define BARRIER barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)\n"
    /* Compilers print a warning, whatever their options, if they cannot unroll as told. */
    "#define UNROLL_A_LITTLE\n"
    "#define CONSTANT(pointer) (*(pointer))\n"
    "#define BITS_OF as_uint\n"
    "#define FLOAT_OF as_float\n"
    "#define MAD(a, b, c) ((a) * (b) + (c))\n";

/* sqrt 2 is in two parts, as the rounding of one would add up over the dimensions. */
static const char F32[] = "typedef float real;\ntypedef float2 cvec;\n"
                          "#define ROOT_TWO(v) fma(v, 0x1.6a09e6p0f, v * 0x1.9fcef4p-26f)\n";
static const char F64[] =
    "typedef double real;\ntypedef double2 cvec;\n"
    "#define ROOT_TWO(v) fma(v, 0x1.6a09e667f3bccp0, v * 0x1.21165f626cdd5p-53)\n";

static const char ARITHMETIC[] =
    "FUNCTION cvec pair(real re, real im) { cvec z; z.x = re; z.y = im; return z; }\n"
    "FUNCTION cvec add(cvec a, cvec b) { return pair(a.x + b.x, a.y + b.y); }\n"
    "FUNCTION cvec sub(cvec a, cvec b) { return pair(a.x - b.x, a.y - b.y); }\n"
    "FUNCTION cvec add_i(cvec a, cvec b) { return pair(a.x - b.y, a.y + b.x); }\n"
    "FUNCTION cvec sub_i(cvec a, cvec b) { return pair(a.x + b.y, a.y - b.x); }\n"
    "FUNCTION cvec add_times(cvec a, real k, cvec b) {\n"
    "    return pair(a.x + k * b.x, a.y + k * b.y);\n"
    "}\n"
    "FUNCTION cvec add_times_i(cvec a, real k, cvec b) {\n"
    "    return pair(a.x - k * b.y, a.y + k * b.x);\n"
    "}\n"
    "FUNCTION cvec product(cvec a, cvec b) {\n"
    "    return pair(MAD(a.x, b.x, -(a.y * b.y)), MAD(a.x, b.y, a.y * b.x));\n"
    "}\n"
    "FUNCTION cvec conjugate(cvec z) { return pair(z.x, -z.y); }\n"
    "FUNCTION cvec either(int c, cvec a, cvec b) { return pair(c ? a.x : b.x, c ? a.y : b.y); }\n"
    "FUNCTION cvec scaled(cvec z, real k) { return pair(z.x * k, z.y * k); }\n"
    "FUNCTION cvec times_root_two(cvec z) { return pair(ROOT_TWO(z.x), ROOT_TWO(z.y)); }\n"
    "#define load(p, leg) (p)[leg]\n"
    "#define store(p, leg, z) (p)[leg] = z\n";

/* The tile primitive is c += A B for A of 16 by 8 and B of 8 by 8, spread over a warp as PTX's
 * mma.m16n8k8 has it. With g = lane / 4 and t = lane % 4, a lane holds
 *   A[g][t], A[g+8][t], A[g][t+4], A[g+8][t+4];   B[t][g], B[t+4][g];
 *   c[g][2t], c[g][2t+1], c[g+8][2t], c[g+8][2t+1]. */

static const char OWN_FRAGMENTS[] = "#define A_COUNT 4\n"
                                    "#define A_LANE(i) lane\n"
                                    "#define A_PART(i) (i)\n"
                                    "#define B_COUNT 2\n"
                                    "#define B_LANE(i) lane\n"
                                    "#define B_PART(i) (i)\n";

static const char TF32_INSTRUCTIONS[] =
    "FUNCTION real to_tf32(real x) {\n"
    "    unsigned bits;\n"
    "    asm(\"cvt.rna.tf32.f32 %0, %1;\" : \"=r\"(bits) : \"f\"(x));\n"
    "    return FLOAT_OF(bits);\n"
    "}\n"
    "#define BITS(x) \"r\"(BITS_OF(x))\n"
    "FUNCTION void multiply_add(real *c, const real *a, const real *b) {\n"
    "    asm volatile(\"mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 \"\n"
    "        \"{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};\"\n"
    "        : \"+f\"(c[0]), \"+f\"(c[1]), \"+f\"(c[2]), \"+f\"(c[3])\n"
    "        : BITS(a[0]), BITS(a[1]), BITS(a[2]), BITS(a[3]), BITS(b[0]), BITS(b[1]));\n"
    "}\n";

/* Each quarter of that layout is the layout of mma.m8n8k4. */
static const char F64_INSTRUCTIONS[] =
    "FUNCTION void quarter(real *c, real a, real b) {\n"
    "    asm volatile(\"mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 \"\n"
    "        \"{%0, %1}, {%2}, {%3}, {%0, %1};\" : \"+d\"(c[0]), \"+d\"(c[1]) : \"d\"(a), "
    "\"d\"(b));\n"
    "}\n"
    "FUNCTION void multiply_add(real *c, const real *a, const real *b) {\n"
    "    quarter(c, a[0], b[0]);\n"
    "    quarter(c + 2, a[1], b[0]);\n"
    "    quarter(c, a[2], b[1]);\n"
    "    quarter(c + 2, a[3], b[1]);\n"
    "}\n";

/* Three TF32 products give f32's accuracy. Tensor cores truncate their sums, which would shrink
 * the result in every pass. So the large product starts from zero, where its terms have few enough
 * bits to lose little, and all else is added outside. */
static const char THREE_PRODUCTS[] =
    "FUNCTION void tile_product(real *c, const real *a, const real *b) {\n"
    "    real a_high[A_COUNT], a_low[A_COUNT], b_high[B_COUNT], b_low[B_COUNT];\n"
    "    real small[4] = {0, 0, 0, 0}, large[4] = {0, 0, 0, 0};\n"
    "    for (int i = 0; i < A_COUNT; i++) {\n"
    "        a_high[i] = to_tf32(a[i]);\n"
    "        a_low[i] = to_tf32(a[i] - a_high[i]);\n"
    "    }\n"
    "    for (int i = 0; i < B_COUNT; i++) {\n"
    "        b_high[i] = to_tf32(b[i]);\n"
    "        b_low[i] = to_tf32(b[i] - b_high[i]);\n"
    "    }\n"
    "    multiply_add(small, a_low, b_high);\n"
    "    multiply_add(small, a_high, b_low);\n"
    "    multiply_add(large, a_high, b_high);\n"
    "    for (int i = 0; i < 4; i++) c[i] += large[i] + small[i];\n"
    "}\n";

static const char ONE_PRODUCT[] =
    "FUNCTION void tile_product(real *c, const real *a, const real *b) {\n"
    "    real sum[4] = {0, 0, 0, 0};\n"
    "    multiply_add(sum, a, b);\n"
    "    for (int i = 0; i < 4; i++) c[i] += sum[i];\n"
    "}\n";

/* The portable version rounds as Hopper does. Its products are exact, and their exponents are the
 * sums of their factors'. All terms are aligned to the largest exponent and truncated to 25 bits
 * after the point, and their sum is truncated to f32. */
static const char PORTABLE_TF32[] =
    "FUNCTION real to_tf32(real x) {\n"
    "    return x != x ? x : FLOAT_OF((BITS_OF(x) + 0x1000) & 0xffffe000);\n"
    "}\n"
    "FUNCTION int exponent_of(real x) { return x == 0 ? -400 : (int)(BITS_OF(x) >> 23 & 255) - "
    "127; }\n"
    "FUNCTION real shifted(real x, int by) {\n"
    "    return x * FLOAT_OF((127 + by / 2) << 23) * FLOAT_OF((127 + by - by / 2) << 23);\n"
    "}\n"
    "FUNCTION real add_products(real c, const real *a, const real *b) {\n"
    "    int largest = max(exponent_of(c), -126);\n"
    "    real plain = c;\n"
    "    for (int k = 0; k < 8; k++) {\n"
    "        largest = max(largest, exponent_of(a[k]) + exponent_of(b[k]));\n"
    "        plain += a[k] * b[k];\n"
    "    }\n"
    "    if (!isfinite(plain)) return plain;\n"
    "    int units = (int)shifted(c, 25 - largest);\n"
    "    for (int k = 0; k < 8; k++) units += (int)shifted(a[k] * b[k], 25 - largest);\n"
    "    const real near = (real)units;\n"
    "    return shifted(FLOAT_OF(BITS_OF(near) - (abs((int)near) > abs(units))), largest - 25);\n"
    "}\n";

static const char PORTABLE_F64[] =
    "FUNCTION real add_products(real c, const real *a, const real *b) {\n"
    "    for (int k = 0; k < 8; k++) c = MAD(a[k], b[k], c);\n"
    "    return c;\n"
    "}\n";

/* In the portable version, a lane reads for itself the fragments that the lanes of its two rows and
 * two columns would hold. */
static const char PORTABLE[] =
    "#define A_COUNT 16\n"
    "#define A_LANE(i) (lane / 4 * 4 + (i) % 4)\n"
    "#define A_PART(i) ((i) / 8 + (i) % 8 / 4 * 2)\n"
    "#define B_COUNT 16\n"
    "#define B_LANE(i) ((lane % 4 * 2 + (i) / 8) * 4 + (i) % 4)\n"
    "#define B_PART(i) ((i) % 8 / 4)\n"
    "FUNCTION void multiply_add(real *c, const real *a, const real *b) {\n"
    "    for (int i = 0; i < 4; i++) c[i] = add_products(c[i], a + i / 2 * 8, b + i % 2 * 8);\n"
    "}\n";

void gy_print_preamble(gy_printer *p, const gy_gpu_limits *limits) {
    const bool is_f32 = p->tables->host->precision == GYRE_F32;
    if (!is_f32 && !limits->is_cuda) {
        PRINT(p, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
    }
    PRINT(p, "%s#define THREADS %d\n#define RESIDENT %d\n%s%s", is_f32 ? F32 : F64,
          p->sweep->shape.threads, p->sweep->shape.resident, limits->is_cuda ? CUDA : OPENCL,
          ARITHMETIC);
    if (!p->sweep->shape.has_matrices) {
        return;
    }
    if (limits->has_tensor_cores) {
        PRINT(p, "%s%s", OWN_FRAGMENTS, is_f32 ? TF32_INSTRUCTIONS : F64_INSTRUCTIONS);
    } else {
        PRINT(p, "%s%s", is_f32 ? PORTABLE_TF32 : PORTABLE_F64, PORTABLE);
    }
    PRINT(p, "%s", is_f32 ? THREE_PRODUCTS : ONE_PRODUCT);
}
