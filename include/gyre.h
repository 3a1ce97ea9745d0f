/* Gyre: fast Fourier transforms, planned once and run many times.
 *
 * Conventions that hold everywhere:
 * - Forward uses exp(-2 pi i jk/N) and inverse exp(+2 pi i jk/N). Neither scales unless asked.
 * - Every function may be called from any thread. One that fails returns a status other than
 *   GYRE_OK, writes no output, and leaves its reason in gyre_last_error().
 * - A struct that starts with `struct_size` may grow in later releases. Zero it, set
 *   `struct_size` to its sizeof, then set the fields that you need: zero is always the default.
 *   A `struct_size` of 0 stands for the struct as the first release has it.
 * - Data pointers need only the alignment of one real number, as it is stored. */
#ifndef GYRE_H
#define GYRE_H

#include <stddef.h>
#include <stdint.h>

#define GYRE_VERSION_MAJOR 0
#define GYRE_VERSION_MINOR 2
#define GYRE_VERSION_PATCH 0

#if defined(__GNUC__) && !defined(_WIN32)
#define GYRE_API __attribute__((visibility("default")))
#else
#define GYRE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Limits ----
 *
 * With 32-bit addresses, planning refuses more than 2^26 elements, or an array of over 1 GiB. */

#define GYRE_MAX_RANK 8                      /* transformed dimensions, and also looped ones */
#define GYRE_MAX_TENSOR_RANK 16              /* axes of a tensor */
#define GYRE_MAX_LENGTH (INT64_C(1) << 31)   /* of one transformed dimension */
#define GYRE_MAX_ELEMENTS (INT64_C(1) << 40) /* product of all lengths and loop counts */
#define GYRE_MAX_THREADS 1024
#define GYRE_MAX_WISDOM_BYTES (16 << 20) /* in one import */

/* ---- Errors ---- */

typedef enum gyre_status {
    GYRE_OK = 0,
    GYRE_ERROR_INVALID_ARGUMENT = 1,
    GYRE_ERROR_INVALID_HANDLE = 2, /* 0, destroyed, made up, or lost in a fork */
    GYRE_ERROR_OUT_OF_MEMORY = 3,
    GYRE_ERROR_TOO_LARGE = 4,   /* past a limit above, or a size that would overflow */
    GYRE_ERROR_UNSUPPORTED = 5, /* valid, but not with these options or on this device */
    GYRE_ERROR_WORKSPACE = 6,   /* the workspace is too small */
    GYRE_ERROR_MISMATCH = 7,    /* a tensor or stream does not fit the plan */
    GYRE_ERROR_NO_DEVICE = 8,   /* the device or its runtime is absent */
    GYRE_ERROR_DEVICE = 9,      /* the device or the operating system failed */
    GYRE_ERROR_WISDOM = 10,     /* foreign or damaged wisdom */
    GYRE_ERROR_FILE = 11        /* a file cannot be read or written */
} gyre_status;

/* This thread's last failure, naming the argument and its value; "" if there was none. The text
 * stays until this thread's next failure. */
GYRE_API const char *gyre_last_error(void);

/* The enumerator's name, such as "GYRE_ERROR_WORKSPACE". Never NULL. */
GYRE_API const char *gyre_status_name(gyre_status status);

/* ---- Handles ---- */

/* Handles are checked on every call: 0, a stale or a made-up value gives an error. Do not destroy
 * one while another thread is inside a call that uses it. */
typedef uint64_t gyre_plan;
typedef uint64_t gyre_stream;
typedef uint64_t gyre_convolver;

/* ---- Devices ---- */

typedef enum gyre_device_type { GYRE_CPU = 0, GYRE_CUDA = 1, GYRE_OPENCL = 2 } gyre_device_type;

/* All zeros is the CPU. */
typedef struct gyre_device {
    gyre_device_type type;
    int32_t index; /* among the devices of its type */
} gyre_device;

typedef struct gyre_device_info {
    size_t struct_size;
    char name[128];
    char instruction_set[32]; /* the one that plans use, such as "avx2", "neon" or "sm_90" */
    uint64_t memory_bytes;
    int32_t cores; /* that this process may use */
    int32_t has_f64;
} gyre_device_info;

/* Counts the usable devices of a type. With none, sets *count to 0 and returns
 * GYRE_ERROR_NO_DEVICE, and gyre_last_error() says what is missing. A child of fork has no CUDA or
 * OpenCL device if its parent had asked for one. */
GYRE_API gyre_status gyre_get_device_count(gyre_device_type type, int32_t *count);
GYRE_API gyre_status gyre_get_device_info(gyre_device device, gyre_device_info *info);

/* Reads "cpu", "cuda", "opencl", or one of them with an index, as in "cuda:1". Does not check
 * that the device is present. */
GYRE_API gyre_status gyre_parse_device(const char *name, gyre_device *device);

/* Gives a device, with a further index of its type, that works in the caller's context. `native` is
 * a CUcontext, or an in-order cl_command_queue, which names a context and a device and also serves
 * the calls that have no stream. The same `native` gives the same device, until gyre_shutdown.
 *
 * A plain CUDA device works in the calling thread's current context if that is on this device, and
 * otherwise in its primary context. Plans and streams stay in the context that they were made in.
 * Call gyre_shutdown before destroying a CUcontext that has had plans. */
GYRE_API gyre_status gyre_device_wrap(gyre_device *device, gyre_device_type type, void *native);

/* Memory on a device, aligned for the fastest access. Memory from elsewhere serves as well: any
 * host pointer on the CPU, a device pointer on CUDA, a cl_mem on OpenCL. */
GYRE_API gyre_status gyre_alloc(gyre_device device, size_t bytes, void **memory);
GYRE_API gyre_status gyre_free(gyre_device device, void *memory); /* NULL is allowed */

typedef enum gyre_copy_kind {
    GYRE_HOST_TO_DEVICE = 0,
    GYRE_DEVICE_TO_HOST = 1,
    GYRE_DEVICE_TO_DEVICE = 2
} gyre_copy_kind;

/* Copies between ranges that do not overlap. Offsets are in bytes. With a stream of 0 the copy is
 * done on return. */
GYRE_API gyre_status gyre_copy(gyre_device device, gyre_copy_kind kind, void *to, size_t to_offset,
                               const void *from, size_t from_offset, size_t bytes,
                               gyre_stream stream);

/* ---- What to compute ---- */

/* Direction is independent of kind. In NumPy's words, all unscaled, R2C forward is rfft, R2C
 * inverse ihfft, C2R inverse irfft and C2R forward hfft. On the complex side of R2C and C2R, the
 * last transformed dimension holds n/2+1 values. C2R transforms that dimension last, and there
 * ignores the imaginary parts of the DC and Nyquist bins. */
typedef enum gyre_kind {
    GYRE_C2C = 0,
    GYRE_R2C = 1,
    GYRE_C2R = 2,
    GYRE_R2R = 3 /* real to real, with a gyre_r2r_kind for each transformed dimension */
} gyre_kind;

/* A real transform of n values to n values, as SciPy and FFTW define them, unscaled. GYRE_FORWARD
 * computes the kind named, and GYRE_INVERSE the kind that undoes it but for a factor of its period:
 * types 2 and 3 change places, as do the two halfcomplex kinds. The period is 2(n-1) for GYRE_DCT1,
 * 2(n+1) for GYRE_DST1, 2n for the other cosine and sine kinds, and n for the rest. */
typedef enum gyre_r2r_kind {
    GYRE_DCT1 = 1, /* n is at least 2 */
    GYRE_DCT2 = 2, /* y[k] = 2 sum x[j] cos(pi (2j+1) k / 2n) */
    GYRE_DCT3 = 3,
    GYRE_DCT4 = 4,
    GYRE_DST1 = 5,
    GYRE_DST2 = 6, /* y[k] = 2 sum x[j] sin(pi (2j+1) (k+1) / 2n) */
    GYRE_DST3 = 7,
    GYRE_DST4 = 8,
    GYRE_TO_HALFCOMPLEX = 9,    /* forward R2C, with Re X[k] at k, and Im X[k] at n-k if k < n-k */
    GYRE_FROM_HALFCOMPLEX = 10, /* inverse C2R of the same layout */
    GYRE_HARTLEY = 11           /* y[k] = Re X[k] - Im X[k], X being the forward transform */
} gyre_r2r_kind;

typedef enum gyre_precision { GYRE_F32 = 0, GYRE_F64 = 1 } gyre_precision;
typedef enum gyre_direction { GYRE_FORWARD = 0, GYRE_INVERSE = 1 } gyre_direction;

/* Strides count elements of their own side: a real number on a real side, a complex number on an
 * interleaved side, a real number of each array on a split side. They may be negative, and on
 * input zero. The data pointers address the element whose indices are all 0. */
typedef struct gyre_dim {
    int64_t n;
    int64_t in_stride;
    int64_t out_stride;
} gyre_dim;

/* How the numbers of an array are stored. A complex element is a pair of them. */
typedef enum gyre_storage {
    GYRE_STORAGE_NATIVE = 0, /* in the plan's precision */
    GYRE_STORAGE_I8 = 1,     /* the integers are for input only, and are not scaled */
    GYRE_STORAGE_U8 = 2,
    GYRE_STORAGE_I16 = 3,
    GYRE_STORAGE_I32 = 4,
    GYRE_STORAGE_F16 = 5, /* an output is rounded to nearest, ties to even */
    GYRE_STORAGE_BF16 = 6
} gyre_storage;

typedef enum gyre_factor_type {
    GYRE_NO_FACTORS = 0,
    GYRE_REAL_FACTORS = 1,
    GYRE_COMPLEX_FACTORS = 2 /* interleaved; only for a complex side */
} gyre_factor_type;

/* A factor for each element of a side, in the plan's precision: a window, a filter or a mask. */
typedef struct gyre_factors {
    gyre_factor_type type;
    /* 1: the values are one packed vector for each dimension, end to end, and an element's factor
     * is the product of its entries in them. Only `loop_strides` is then used. */
    int32_t separable;
    const void *values; /* host memory, which the plan copies; NULL: each gyre_call brings them */
    int64_t strides[GYRE_MAX_RANK];      /* in factors, along each dimension; 0 repeats them */
    int64_t loop_strides[GYRE_MAX_RANK]; /* and along each loop */
} gyre_factors;

/* As a start: the elements are a shorter spectrum in the transform's own order, so that the first
 * (count + 1) / 2 are its first numbers and the others its last. A halved side has only the first.
 */
#define GYRE_FFT_ORDER INT64_MIN

typedef enum gyre_output {
    GYRE_VALUES = 0,
    GYRE_POWER = 1,    /* the squared magnitude, as a real array */
    GYRE_MAGNITUDE = 2 /* as a real array */
} gyre_output;

/* Replaces the real outputs along the last dimension by `count` weighted sums of them. */
typedef struct gyre_bands {
    int64_t count; /* 0: no bands */
    /* For each band a packed row with a weight for each output, in the plan's precision and in host
     * memory, which the plan copies. The zeros at the ends of a row cost nothing. */
    const void *weights;
} gyre_bands;

typedef struct gyre_problem {
    size_t struct_size;
    gyre_kind kind;
    gyre_precision precision;
    gyre_direction direction;
    int32_t rank;                  /* transformed dimensions; 0 copies */
    int32_t loop_rank;             /* looped dimensions */
    int32_t reserved;              /* 0 */
    gyre_dim dims[GYRE_MAX_RANK];  /* n is at least 1; for R2C and C2R it is the real length */
    gyre_dim loops[GYRE_MAX_RANK]; /* a count of 0 is valid and does nothing */
    /* How many elements the input holds along each transformed dimension. Fewer than the transform
     * needs are padded with zeros, and more are left unread. 0: as many as it needs. */
    int64_t in_lengths[GYRE_MAX_RANK];
    gyre_r2r_kind r2r_kinds[GYRE_MAX_RANK]; /* of each transformed dimension; 0 unless GYRE_R2R */

    /* Stages: work that the plan does on the way in and out, while the data is in cache, in the
     * order of these fields. Lines that padding makes zero, or that no output needs, are not
     * computed. They are read only if `struct_size` is set. */
    gyre_storage in_storage;
    double in_bias; /* added to every stored number: -127.5 centres u8 */
    gyre_factors in_factors;
    /* Input element j is number j + start of the transform, wrapping around: -(n/2) is ifftshift.
     * With GYRE_FFT_ORDER the input must not be longer than the transform needs. */
    int64_t in_starts[GYRE_MAX_RANK];
    /* The transform and its scaling come here. Output element j is its number j + start, wrapping
     * around: -(n/2) is fftshift. A length of 0 keeps all. */
    int64_t out_starts[GYRE_MAX_RANK];
    int64_t out_lengths[GYRE_MAX_RANK];
    gyre_factors out_factors;
    gyre_output output;
    gyre_bands bands;
    /* Bit i lets the outputs of loops[i] meet, and stores their sum. An out_stride of 0 sums whole
     * outputs. One of `hop` times a dimension's out_stride is overlap-add along that dimension; it
     * must be positive, and each dimension takes one such loop. */
    uint32_t summed_loops;
    gyre_storage out_storage;
} gyre_problem;

/* ---- How to compute it ---- */

typedef enum gyre_scaling {
    GYRE_SCALE_NONE = 0,
    GYRE_SCALE_BY_N = 1,      /* 1/N, N being the product of the lengths, or for R2R the periods */
    GYRE_SCALE_BY_SQRT_N = 2, /* 1/sqrt(N) */
    GYRE_SCALE_FACTOR = 3     /* gyre_options.scale_factor */
} gyre_scaling;

typedef enum gyre_layout {
    GYRE_INTERLEAVED = 0, /* re, im, re, im, ... */
    GYRE_SPLIT = 1        /* real and imaginary parts in separate arrays */
} gyre_layout;

/* A call is in place when an input pointer equals an output pointer. Any other overlap of input
 * and output is the caller's error. In place, a packed real plan needs a buffer the size of its
 * complex side, and its real rows stay unpadded. */
typedef enum gyre_placement {
    GYRE_PLACE_EITHER = 0,
    GYRE_OUT_OF_PLACE = 1,
    GYRE_IN_PLACE = 2,
    GYRE_DESTROY_INPUT = 3 /* out of place, and the input may serve as scratch */
} gyre_placement;

/* Bluestein and Rader are forced on the longest dimension alone, and the others are planned as by
 * default: their rounding is biased, and over several dimensions it would exceed the error bound.
 * A length that an algorithm does not serve is refused in any dimension. */
typedef enum gyre_algorithm {
    GYRE_ALGORITHM_AUTO = 0,
    GYRE_ALGORITHM_BUTTERFLIES = 1, /* lengths with no prime factor above 13 */
    GYRE_ALGORITHM_MATRIX = 2,      /* any length; inside Bluestein past a factor of 199 */
    GYRE_ALGORITHM_BLUESTEIN = 3,   /* any length */
    GYRE_ALGORITHM_RADER = 4        /* prime lengths */
} gyre_algorithm;

typedef enum gyre_effort {
    GYRE_EFFORT_ESTIMATE = 0, /* by the cost model: quick, and the same bits on every run */
    GYRE_EFFORT_MEASURE = 1   /* times the best few candidates on arrays of its own */
} gyre_effort;

/* The relative L2 error on random input is at most c * eps * sqrt(max(2, log2 N)). */
typedef enum gyre_accuracy {
    GYRE_ACCURACY_FULL = 0, /* c = 1 where no prime factor exceeds 13; otherwise and for R2R 1.5 */
    GYRE_ACCURACY_RELAXED = 1 /* permits c = 4, but no plan uses that: it acts as FULL */
} gyre_accuracy;

/* The caller's own threads: runs task(argument, i) once for each i in [0, count), on any threads
 * in any order, and returns when all have ended. */
typedef void (*gyre_task)(void *argument, int32_t index);
typedef void (*gyre_parallel_for)(void *context, gyre_task task, void *argument, int32_t count);

#define GYRE_ALL_CORES (-1)

typedef struct gyre_options {
    size_t struct_size;
    gyre_device device;
    int32_t threads; /* the most that a CPU plan uses, or GYRE_ALL_CORES; 0 means 1 */
    gyre_scaling scaling;
    double scale_factor; /* for GYRE_SCALE_FACTOR; finite */
    gyre_layout layout;
    gyre_placement placement;
    gyre_algorithm algorithm; /* one that cannot serve a length is refused */
    gyre_effort effort;
    gyre_accuracy accuracy;
    /* 1 weights the ends of a DCT or DST as SciPy's `orthogonalize` does, so that with
     * GYRE_SCALE_BY_SQRT_N its matrix is orthogonal. It changes no other transform. */
    int32_t orthogonal;
    gyre_parallel_for parallel_for; /* replaces the library's threads; gets up to `threads` tasks */
    void *parallel_context;
} gyre_options;

/* ---- Planning ---- */

/* Packed row-major arrays, batch outermost. options may be NULL: CPU, one thread, no scaling.
 * Planning never touches the caller's arrays, and for the CPU uses under 64 KiB of stack. On
 * failure *plan is 0. */
GYRE_API gyre_status gyre_plan_1d(gyre_plan *plan, gyre_kind kind, gyre_precision precision,
                                  gyre_direction direction, int64_t n, int64_t batch,
                                  const gyre_options *options);
GYRE_API gyre_status gyre_plan_2d(gyre_plan *plan, gyre_kind kind, gyre_precision precision,
                                  gyre_direction direction, int64_t n0, int64_t n1, int64_t batch,
                                  const gyre_options *options);
GYRE_API gyre_status gyre_plan_3d(gyre_plan *plan, gyre_kind kind, gyre_precision precision,
                                  gyre_direction direction, int64_t n0, int64_t n1, int64_t n2,
                                  int64_t batch, const gyre_options *options);

/* The same for GYRE_R2R, with `rank` lengths and as many kinds. */
GYRE_API gyre_status gyre_plan_r2r(gyre_plan *plan, gyre_precision precision,
                                   gyre_direction direction, int32_t rank, const int64_t *lengths,
                                   const gyre_r2r_kind *kinds, int64_t batch,
                                   const gyre_options *options);

/* Any rank and strides. An output that overlaps itself is refused. */
GYRE_API gyre_status gyre_plan_general(gyre_plan *plan, const gyre_problem *problem,
                                       const gyre_options *options);

/* Waits for the plan's queued work, then frees it. */
GYRE_API gyre_status gyre_destroy(gyre_plan plan);

/* ---- Jobs ----
 *
 * A job is a plan that is built from stages, and is run like any other. For all jobs:
 * - Windows, filters and weights are host arrays in the job's precision, which the plan copies.
 * - A `channels` of 0 means 1. Strides count elements, and the first of a list is the channels'. A
 *   list of all zeros means a packed row-major array; {1, channels} is an interleaved signal.
 * - The scaling is GYRE_SCALE_NONE or GYRE_SCALE_FACTOR, and comes before any squaring.
 * - A forced algorithm applies to the job's own transforms, whatever their lengths.
 * - GYRE_PLACE_EITHER means GYRE_OUT_OF_PLACE, since in place the workspace may have to hold the
 *   whole input. Otherwise it holds a few frames or blocks for each thread. */

/* Centring puts window_length / 2 samples before the signal, and as many behind it. */
typedef enum gyre_centring {
    GYRE_UNCENTRED = 0,
    GYRE_CENTRED_ZEROS = 1,
    GYRE_CENTRED_REFLECTION = 2 /* about the first and the last sample, as often as it takes */
} gyre_centring;

/* A signal that is cut into frames, and their spectra. */
typedef struct gyre_frames {
    size_t struct_size;
    gyre_precision precision;
    int32_t is_complex; /* the signal */
    int64_t samples;    /* in each channel */
    int64_t channels;
    int64_t n;             /* of the transform, to which zeros behind it pad a shorter window */
    int64_t hop;           /* from one frame to the next; at least 1 */
    int64_t window_length; /* 0: n */
    const void *window;    /* real; NULL: the periodic Hann window */
    /* 0: all that fit, which is 1 + (samples + padding - window_length) / hop. Further ones find
     * more of the padding, or if uncentred zeros. */
    int64_t frames;
    gyre_centring centring;
    gyre_storage storage; /* of the signal, with its bias */
    double bias;
    int32_t removes_mean; /* of each frame, before the window */
    int32_t two_sided;    /* a real signal then has n bins, as a complex one does, not n/2+1 */
    int64_t first_bin;    /* these two select bins as out_starts and out_lengths do */
    int64_t bins;
    gyre_output output;
    gyre_bands bands;
    double sample_rate;          /* for gyre_plan_welch alone */
    int64_t signal_strides[2];   /* channels, samples */
    int64_t spectrum_strides[3]; /* channels, frames, bins or bands */
} gyre_frames;

/* The short-time transform. GYRE_INVERSE undoes GYRE_FORWARD, scale included: it overlaps and adds
 * the windowed frames, and divides by the sum of the squared windows. It writes `samples` samples,
 * of which those that no window weighs are 0. It takes no bias, mean, two sides, output or bands.
 */
GYRE_API gyre_status gyre_plan_stft(gyre_plan *plan, const gyre_frames *frames,
                                    gyre_direction direction, const gyre_options *options);

/* Welch's method: the frames' mean power in each bin, with no axis of frames in the output, and so
 * with no use for their stride. With a `sample_rate` it is a density, whose sum times rate / n is
 * the signal's power. With 0, a tone in the middle of a bin reads as its own power. One-sided bins
 * include their negative frequencies. It takes no output or bands. */
GYRE_API gyre_status gyre_plan_welch(gyre_plan *plan, const gyre_frames *frames,
                                     const gyre_options *options);

/* Which of the full result's length + taps - 1 values are written along a dimension. */
typedef enum gyre_convolution_mode {
    GYRE_FULL = 0,
    GYRE_SAME = 1,    /* `length` values from (taps - 1) / 2 on */
    GYRE_VALID = 2,   /* length - taps + 1 values from taps - 1 on, which no padding reaches */
    GYRE_CIRCULAR = 3 /* `length` values of the periodic signal's result, from a shift of 0 on */
} gyre_convolution_mode;

/* y[m] = sum_j filter[j] x[m-j]. A correlation is sum_j conj(filter[j]) x[m+j], whose full result
 * starts at m = 1 - taps. */
typedef struct gyre_convolution {
    size_t struct_size;
    gyre_precision precision;
    int32_t is_complex; /* the signal, the filter and the result */
    int32_t rank;       /* 1 to 3; 0 means 1 */
    gyre_convolution_mode mode;
    int32_t correlates;
    int32_t filter_per_channel; /* the filters then follow each other */
    int64_t channels;
    int64_t lengths[3]; /* of the signal */
    int64_t taps[3];
    const void *filter;    /* packed row-major */
    int64_t in_strides[4]; /* channels, then each dimension */
    int64_t out_strides[4];
} gyre_convolution;

/* The planner chooses among direct sums, overlap-save and one transform. */
GYRE_API gyre_status gyre_plan_convolution(gyre_plan *plan, const gyre_convolution *convolution,
                                           const gyre_options *options);

/* X[k] = sum_j x[j] z^-j at the points z = radius ratio^k exp(2 pi i (start + k step)). */
typedef struct gyre_chirp_z {
    size_t struct_size;
    gyre_precision precision;
    int32_t is_complex; /* the input; the output always is */
    int64_t samples, bins, channels;
    double start, step;    /* in cycles per sample */
    double radius, ratio;  /* 0 means 1 */
    int64_t in_strides[2]; /* channels, samples */
    int64_t out_strides[2];
} gyre_chirp_z;

/* A spiral is refused with GYRE_ERROR_TOO_LARGE if z^-j leaves the precision's range, or if it is
 * steep, with |ln ratio| max(samples, bins)^2 over 2, and samples times bins exceeds 2^22. */
GYRE_API gyre_status gyre_plan_chirp_z(gyre_plan *plan, const gyre_chirp_z *chirp_z,
                                       const gyre_options *options);

/* A convolver filters a live signal on the CPU: any number of samples in, as many out, with no
 * delay, and the same bits however they are divided among calls. It takes a full convolution of
 * rank 1, whose `lengths` it does not use. Its calls must come one at a time. */
GYRE_API gyre_status gyre_convolver_create(gyre_convolver *convolver,
                                           const gyre_convolution *convolution);

/* Filters the next `samples` of each channel, which packed channels are apart by. `in` may be `out`
 * if their strides are the same. This and a reset allocate nothing, take no lock and make no system
 * call. A long filter's work is spread evenly over the samples. */
GYRE_API gyre_status gyre_convolver_run(gyre_convolver convolver, const void *in, void *out,
                                        int64_t samples);
GYRE_API gyre_status gyre_convolver_reset(gyre_convolver convolver); /* forgets the signal */
GYRE_API gyre_status gyre_convolver_destroy(gyre_convolver convolver);

typedef enum gyre_window {
    GYRE_HANN = 0,
    GYRE_HAMMING = 1,
    GYRE_BLACKMAN = 2,
    GYRE_BLACKMAN_HARRIS = 3,
    GYRE_FLAT_TOP = 4,
    GYRE_RECTANGULAR = 5
} gyre_window;

/* Writes n values, as SciPy defines them: periodic for spectra, or symmetric for filters. */
GYRE_API gyre_status gyre_fill_window(void *values, gyre_precision precision, int64_t n,
                                      gyre_window window, int32_t symmetric);

typedef enum gyre_mel_scale {
    GYRE_MEL_SLANEY = 0, /* linear below 1 kHz; each triangle has an area of 1, as in librosa */
    GYRE_MEL_HTK = 1     /* each triangle has a height of 1 */
} gyre_mel_scale;

/* Writes the weights of `count` triangular bands from `low` to `high` Hz, for the n/2+1 bins of a
 * real transform. A `high` of 0 is half the sample rate. */
GYRE_API gyre_status gyre_fill_mel_bands(void *weights, gyre_precision precision, int64_t count,
                                         int64_t n, double sample_rate, double low, double high,
                                         gyre_mel_scale scale);

/* ---- Workspace ---- */

/* The scratch memory that one call needs, on the plan's device, at any alignment. It covers every
 * placement that the plan allows, so GYRE_OUT_OF_PLACE often needs less. */
GYRE_API gyre_status gyre_get_workspace_size(gyre_plan plan, size_t *bytes);

/* Lends the plan its scratch memory until it is destroyed or gets another. Execution then allocates
 * nothing, and a one-thread CPU plan makes no system call, takes no lock and uses under 32 KiB of
 * stack. NULL with 0 bytes takes the loan back. Without a workspace, or while another call is using
 * it, the library supplies and reuses its own. Waits for queued work, so that on return the
 * previous workspace is free. A CUDA graph can capture a call that has a workspace or needs none;
 * the library does not wait for graphs, so the plan and the workspace must outlast them. */
GYRE_API gyre_status gyre_set_workspace(gyre_plan plan, void *memory, size_t bytes);

/* ---- Execution ---- */

/* One plan may run in many threads at once. Out of place, the input is never changed unless the
 * placement is GYRE_DESTROY_INPUT. With no stream, a call returns when the result is ready. */
GYRE_API gyre_status gyre_execute(gyre_plan plan, const void *in, void *out);

/* For GYRE_SPLIT plans. The imaginary pointer of a real side is NULL. */
GYRE_API gyre_status gyre_execute_split(gyre_plan plan, const void *in_real, const void *in_imag,
                                        void *out_real, void *out_imag);

/* Each buffer has an offset in bytes, because a cl_mem allows no pointer arithmetic. */
typedef struct gyre_call {
    size_t struct_size;
    const void *in;
    size_t in_offset;
    void *out;
    size_t out_offset;
    const void *in_imag; /* split complex input only */
    size_t in_imag_offset;
    void *out_imag; /* split complex output only */
    size_t out_imag_offset;
    void *workspace; /* NULL: the plan's */
    size_t workspace_offset;
    size_t workspace_size; /* counted from the offset */
    gyre_stream stream;    /* 0: the plan's, if it has one */
    /* On the plan's device, for each side whose factors have a type but no values. */
    const void *in_factors;
    size_t in_factors_offset;
    const void *out_factors;
    size_t out_factors_offset;
} gyre_call;

GYRE_API gyre_status gyre_execute_call(gyre_plan plan, const gyre_call *call);

/* ---- Streams ---- */

/* Work on a stream is asynchronous and in order, on the CPU too. Its buffers must stay valid until
 * it is done. A CPU stream holds 1024 calls, and one more waits for room. A stream does not survive
 * fork. A CUDA stream does not wait for CUDA's default stream. */
GYRE_API gyre_status gyre_stream_create(gyre_stream *stream, gyre_device device);

/* Uses a CUstream (NULL being CUDA's default stream) or a cl_command_queue, which stays the
 * caller's. The CPU has no native streams. */
GYRE_API gyre_status gyre_stream_wrap(gyre_stream *stream, gyre_device device, void *native);

/* Waits for the queued work, and reports the first failure since the last wait. */
GYRE_API gyre_status gyre_stream_synchronize(gyre_stream stream);

/* Waits as above, then frees the stream. A plan still bound to it gives errors until rebound. */
GYRE_API gyre_status gyre_stream_destroy(gyre_stream stream);

/* Binds a stream to a plan, for the calls that name none; 0 unbinds. */
GYRE_API gyre_status gyre_set_stream(gyre_plan plan, gyre_stream stream);

/* Waits for the plan's queued work on all streams, and reports its first failure. */
GYRE_API gyre_status gyre_synchronize(gyre_plan plan);

/* ---- Tensors ---- */

typedef enum gyre_type {
    GYRE_REAL_F32 = 0,
    GYRE_REAL_F64 = 1,
    GYRE_COMPLEX_F32 = 2, /* interleaved */
    GYRE_COMPLEX_F64 = 3
} gyre_type;

/* A view of the caller's array. The library keeps none of its pointers to shape or strides. */
typedef struct gyre_tensor {
    size_t struct_size;
    void *data;
    size_t offset; /* in bytes */
    gyre_type type;
    int32_t rank;
    const int64_t *shape;
    const int64_t *strides; /* in elements; NULL: packed row-major */
    gyre_device device;
    gyre_storage storage; /* unless native, `type` gives the precision to compute in */
} gyre_tensor;

/* Runs an interleaved plan after checking both views against it; GYRE_ERROR_MISMATCH says what
 * differs. The transformed dimensions must be axes of the view, in the plan's order. The other axes
 * must address the same elements as the plan's loops, so a batch of 6 may be shaped 2 by 3. A
 * job's channels are its loop, and summed loops count as the input's first dimensions. */
GYRE_API gyre_status gyre_execute_tensor(gyre_plan plan, const gyre_tensor *in,
                                         const gyre_tensor *out, gyre_stream stream);

/* Transforms a tensor along some axes, with no plan in sight. The types give the kind: complex to
 * complex, real to complex (the last axis listed is halved), or complex to real.
 *   axes     distinct, negative ones counting from the end; NULL: the last `axis_count` axes
 *   lengths  one for each axis listed, to which the input is padded or cut; NULL: the output's
 *            shape, except on the halved axis of a real input, where it is the input's
 *   options  may be NULL. The tensors decide the device, the layout and whether it is in place. */
GYRE_API gyre_status gyre_transform(const gyre_tensor *in, const gyre_tensor *out,
                                    gyre_direction direction, int32_t axis_count,
                                    const int32_t *axes, const int64_t *lengths,
                                    const gyre_options *options, gyre_stream stream);

/* The same from real to real, with a kind for each axis listed. */
GYRE_API gyre_status gyre_transform_r2r(const gyre_tensor *in, const gyre_tensor *out,
                                        gyre_direction direction, int32_t axis_count,
                                        const int32_t *axes, const int64_t *lengths,
                                        const gyre_r2r_kind *kinds, const gyre_options *options,
                                        gyre_stream stream);

/* Copies `in` to `out` with two axes swapped, bit for bit. `out` has the swapped shape, and may
 * share the input's address. */
GYRE_API gyre_status gyre_transpose(const gyre_tensor *in, const gyre_tensor *out, int32_t axis_a,
                                    int32_t axis_b, gyre_stream stream);

/* The three calls above keep their plans, with tables and workspaces, in a cache that
 * drops the least recently used. Its limit starts at 256 MiB; 0 keeps nothing. A plan that is
 * running or queued on a stream stays until it is done, even past the limit or a clear. */
GYRE_API gyre_status gyre_cache_set_limit(size_t bytes);
GYRE_API gyre_status gyre_cache_get_usage(size_t *bytes, size_t *limit); /* either may be NULL */
GYRE_API gyre_status gyre_cache_clear(void);

/* ---- Inspection ---- */

/* Read back what was planned. Set `struct_size` first. The options come back with `threads` as a
 * count, and with `scale_factor` as the factor in force, whatever the scaling. Fixed factors and
 * weights come back as the plan's own packed copies. A job has no gyre_problem. */
GYRE_API gyre_status gyre_get_problem(gyre_plan plan, gyre_problem *problem);
GYRE_API gyre_status gyre_get_options(gyre_plan plan, gyre_options *options);

/* The counts of the loops whose outputs do not meet, then the output's length along each dimension.
 * For a job they are its channels, then any frames, then the rest. `rank` may be NULL. */
GYRE_API gyre_status gyre_get_output_shape(gyre_plan plan, int64_t shape[GYRE_MAX_TENSOR_RANK],
                                           int32_t *rank);

/* The bytes of tables that the plan holds, without any workspace. */
GYRE_API gyre_status gyre_get_plan_size(gyre_plan plan, size_t *bytes);

/* The plan's steps as text for people; its wording may change between releases. As with snprintf,
 * at most `capacity` bytes are written, terminator included, and *length (unless NULL) gets the
 * full length without it. */
GYRE_API gyre_status gyre_describe(gyre_plan plan, char *text, size_t capacity, size_t *length);

/* The smallest length from n up that has no prime factor above 7, and except for C2C is also even
 * (or 1). */
GYRE_API gyre_status gyre_next_fast_length(int64_t n, gyre_kind kind, int64_t *length);

/* The running library's version, as "major.minor.patch". */
GYRE_API const char *gyre_version(void);

typedef enum gyre_log_level {
    GYRE_LOG_ERROR = 1, /* each failure */
    GYRE_LOG_PLAN = 2   /* and what the planner chose */
} gyre_log_level;

typedef void (*gyre_log_callback)(void *context, gyre_log_level level, const char *message);

/* Sends messages up to `level` to the callback, from whichever thread has them; NULL stops that.
 * With no callback, GYRE_LOG=1 in the environment prints all messages on stderr. */
GYRE_API gyre_status gyre_set_log_callback(gyre_log_callback callback, void *context,
                                           gyre_log_level level);

/* ---- Wisdom ---- */

/* Plans made with GYRE_EFFORT_MEASURE leave their choices in the process's wisdom, and take them
 * from there without timing if the problem is known. Other plans ignore it. Wisdom is versioned
 * text, which every later release reads. Export follows the rules of gyre_describe. */
GYRE_API gyre_status gyre_wisdom_export(char *text, size_t capacity, size_t *length);

/* Adds to the wisdom, replacing entries for the same problems. Text that is foreign or damaged is
 * refused with a reason, and changes nothing. */
GYRE_API gyre_status gyre_wisdom_import(const char *text, size_t length);

/* A failed export leaves an existing file as it was. */
GYRE_API gyre_status gyre_wisdom_export_file(const char *path);
GYRE_API gyre_status gyre_wisdom_import_file(const char *path);
GYRE_API gyre_status gyre_wisdom_clear(void);

/* ---- Shutdown ---- */

/* Waits for queued work, destroys every plan, stream and convolver, empties the cache and the
 * wisdom, and joins all of the library's threads, which makes dlclose safe. No other call may be
 * under way. The library can be used again afterwards. It also lets go of the GPUs' contexts, so
 * free what gyre_alloc gave on them first. */
GYRE_API gyre_status gyre_shutdown(void);

#ifdef __cplusplus
}
#endif
#endif
