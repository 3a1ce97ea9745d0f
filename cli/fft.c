/* gyre fft: transforms a .npy file as numpy.fft would. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "commands.h"
#include "files.h"
#include "npy.h"
#include "report.h"
#include "runner.h"

static const char help[] =
    "Usage: gyre fft [OPTION]... IN.npy OUT.npy\n"
    "Transform a NumPy array as numpy.fft does. '-' is standard input or output.\n"
    "\n"
    "  -i, --inverse         ifft, irfft or ihfft in place of fft, rfft or hfft\n"
    "  -r, --real            the signal is real: rfft\n"
    "      --hermitian       the spectrum is real: hfft\n"
    "  -k, --kind NAME       a cosine or sine transform, as in scipy.fft: dct1 to dct4,\n"
    "                        or dst1 to dst4\n"
    "  -s, --shift           the spectrum has frequency 0 in its middle: fftshift the\n"
    "                        output, or with --inverse ifftshift the input\n"
    "  -a, --axes A,...      the axes, or 'all' (default: the last, or the last few if\n"
    "                        there are several lengths); also spelled --axis\n"
    "  -n, --length N,...    cut or pad each axis to this length; -1 keeps it\n"
    "      --norm NAME       scaling: backward (default; 1/N on the inverse), ortho,\n"
    "                        forward or none\n"
    "      --force           replace OUT even if it is not a .npy file\n" LIBRARY_OPTIONS_HELP "\n"
    "Examples:\n"
    "  gyre fft x.npy y.npy                           y = fft(x)\n"
    "  gyre fft --real -n 4096 x.npy y.npy            y = rfft(x, 4096)\n"
    "  gyre fft --real --inverse -n 999 y.npy x.npy   x = irfft(y, 999)\n"
    "  gyre fft --axes -2,-1 x.npy y.npy              y = fft2(x)\n"
    "  gyre fft --shift x.npy y.npy                   y = fftshift(fft(x), -1)\n"
    "  gyre fft --kind dct2 --norm ortho x.npy y.npy  y = dct(x, 2, norm='ortho')\n"
    "  gyre fft --axes all --norm ortho x.npy y.npy   y = fftn(x, norm='ortho')\n";

typedef enum norm { NORM_BACKWARD, NORM_ORTHO, NORM_FORWARD, NORM_NONE } norm;

/* With this many transformed axes, the others form at most GYRE_MAX_RANK loops. */
enum { MAX_PASS_AXES = GYRE_MAX_RANK - 1 };

typedef struct fft_job {
    bool inverse, real, hermitian, shift, all_axes, force;
    gyre_r2r_kind r2r_kind; /* 0 for a Fourier transform */
    int norm;
    int axis_count, length_count;
    int64_t axes[MAX_AXES], lengths[MAX_AXES];
    gyre_options options;

    const char *name; /* of the input */
    npy_header header;
    gyre_kind kind;
    /* Usually one. NumPy allows more axes than a plan does, and the same axis twice. */
    int pass_count;
    packed_transform passes[MAX_AXES];
    size_t in_offsets[MAX_AXES]; /* of each pass, in bytes */
    void *values;                /* the input, then each pass's output */
} fft_job;

static bool check_exclusions(const fft_job *job) {
    if (job->real && job->hermitian)
        return FAIL("--real and --hermitian exclude each other");
    return !job->r2r_kind || !(job->real || job->hermitian || job->shift) ||
           FAIL("--kind excludes --real, --hermitian and --shift");
}

static bool set_option(void *settings, int key, const char *value) {
    fft_job *job = settings;
    int choice;
    switch (key) {
    case 'i':
        job->inverse = true;
        return true;
    case 'r':
    case 'H':
        *(key == 'r' ? &job->real : &job->hermitian) = true;
        return check_exclusions(job);
    case 's':
        job->shift = true;
        return check_exclusions(job);
    case 'k':
        if (!parse_choice("--kind", value, "dct1|dct2|dct3|dct4|dst1|dst2|dst3|dst4", &choice))
            return false;
        job->r2r_kind = (gyre_r2r_kind)(GYRE_DCT1 + choice);
        return check_exclusions(job);
    case 'a':
        job->all_axes = strcmp(value, "all") == 0;
        return job->all_axes || parse_integers("--axes", value, -MAX_AXES, MAX_AXES - 1, job->axes,
                                               &job->axis_count);
    case 'n':
        return parse_integers("--length", value, -1, GYRE_MAX_LENGTH, job->lengths,
                              &job->length_count);
    case 'N':
        return parse_choice("--norm", value, "backward|ortho|forward|none", &job->norm);
    case KEY_FORCE:
        job->force = true;
        return true;
    default:
        return set_library_option(&job->options, key, value);
    }
}

static gyre_scaling choose_scaling(const fft_job *job) {
    if (job->norm == NORM_ORTHO)
        return GYRE_SCALE_BY_SQRT_N;
    return job->norm == (job->inverse ? NORM_BACKWARD : NORM_FORWARD) ? GYRE_SCALE_BY_N
                                                                      : GYRE_SCALE_NONE;
}

static bool takes_complex(const fft_job *job) {
    return job->kind == GYRE_C2C || job->kind == GYRE_C2R;
}

static bool choose_kind(fft_job *job) {
    job->kind = job->r2r_kind ? GYRE_R2R : GYRE_C2C;
    if (job->real || job->hermitian)
        job->kind = job->real != job->inverse ? GYRE_R2C : GYRE_C2R;
    return takes_complex(job) || job->header.kind != 'c' ||
           FAIL("%s: holds complex numbers, and %s takes real ones", job->name,
                job->r2r_kind ? "a cosine or sine transform (--kind)"
                : job->real   ? "rfft (--real)"
                              : "ihfft (--hermitian --inverse)");
}

static gyre_type input_type(const fft_job *job) {
    return element_type(takes_complex(job), npy_precision(&job->header));
}

static bool fill_in_axes(fft_job *job) {
    int rank = job->header.shape.rank;
    if (rank == 0)
        return FAIL("%s: holds a single number (a 0-d array), which has no axis", job->name);
    if (job->all_axes || job->axis_count == 0) {
        job->axis_count = job->length_count > 0 ? job->length_count : 1;
        if (job->all_axes)
            job->axis_count = rank;
        for (int i = 0; i < job->axis_count; i++)
            job->axes[i] = i - job->axis_count;
    }
    return job->length_count == 0 || job->length_count == job->axis_count ||
           FAIL("%s: --length gives %d lengths for %d axes", job->name, job->length_count,
                job->axis_count);
}

/* Applies NumPy's defaults, and renumbers the axes as the values are stored. */
static bool resolve_axes_and_lengths(fft_job *job) {
    const array_shape *shape = &job->header.shape;
    for (int i = 0; i < job->axis_count; i++) {
        int64_t given = job->axes[i], axis = given < 0 ? given + shape->rank : given;
        if (axis < 0 || axis >= shape->rank)
            return FAIL("%s: axis %" PRId64 " is out of range for a %d-d array", job->name, given,
                        shape->rank);
        job->axes[i] = job->header.fortran_order ? shape->rank - 1 - axis : axis;
        int64_t present = shape->n[job->axes[i]], *length = &job->lengths[i];
        if (job->length_count == 0 || *length == -1)
            *length = present;
        if (job->length_count == 0 && job->kind == GYRE_C2R && i == job->axis_count - 1 &&
            present > 0 && present <= GYRE_MAX_LENGTH)
            *length = 2 * (present - 1);
        if (*length < 1 || *length > GYRE_MAX_LENGTH)
            return FAIL("%s: the transform along axis %" PRId64 " has length %" PRId64
                        "; give a --length from 1 to 2^31",
                        job->name, given, *length);
    }
    return true;
}

static bool all_distinct(const int64_t *axes, int count) {
    uint64_t seen = 0;
    for (int i = 0; i < count; i++)
        seen |= UINT64_C(1) << axes[i];
    return __builtin_popcountll(seen) == count;
}

static bool check_shift(const fft_job *job) {
    if (job->shift && job->real && job->axis_count == 1)
        return FAIL(
            "%s: --shift has nothing to move: along one axis, the spectrum of --real has no "
            "negative frequencies",
            job->name);
    return !job->shift || all_distinct(job->axes, job->axis_count) ||
           FAIL("%s: --shift takes each axis only once", job->name);
}

/* Puts frequency 0 in the middle of the spectrum's side, except along a halved dimension. An input
 * of another length is padded or cut at both ends. Returns the bytes cut from its start. */
static size_t centre_spectrum(const fft_job *job, gyre_problem *problem) {
    int64_t cut = 0;
    int centred = problem->rank - (job->real && problem->kind != GYRE_C2C);
    for (int i = 0; i < centred; i++) {
        int64_t n = problem->dims[i].n, present = problem->in_lengths[i];
        if (job->inverse) {
            problem->in_lengths[i] = smaller(present, n);
            problem->in_starts[i] = -(problem->in_lengths[i] / 2);
            cut += (present / 2 + problem->in_starts[i]) * problem->dims[i].in_stride;
        } else {
            problem->out_starts[i] = -(n / 2);
        }
    }
    return (size_t)cut * element_size(element_type(problem->kind != GYRE_R2C, problem->precision));
}

/* Takes the axes in NumPy's order: from the last, except that a real output is made at the end. */
static bool divide_into_passes(fft_job *job) {
    bool from_first = job->kind == GYRE_C2R;
    const array_shape *shape = &job->header.shape;
    for (int begin = 0, end = job->axis_count; begin < end;) {
        int count = end - begin < MAX_PASS_AXES ? end - begin : MAX_PASS_AXES;
        while (!all_distinct(job->axes + (from_first ? begin : end - count), count))
            count--;
        int first = from_first ? begin : end - count;
        packed_transform *pass = &job->passes[job->pass_count++];
        pass->problem.kind =
            first + count == job->axis_count || job->r2r_kind ? job->kind : GYRE_C2C;
        for (int i = 0; i < count; i++)
            pass->problem.r2r_kinds[i] = job->r2r_kind;
        pass->problem.precision = npy_precision(&job->header);
        pass->problem.direction = job->inverse ? GYRE_INVERSE : GYRE_FORWARD;
        pass->in = *shape;
        if (!packed_transform_init(pass, count, job->axes + first, job->lengths + first,
                                   job->name) ||
            !fits_in_memory((gyre_device){0}, pass->in_bytes + pass->out_bytes, job->name))
            return false;
        if (job->shift)
            job->in_offsets[job->pass_count - 1] = centre_spectrum(job, &pass->problem);
        shape = &pass->out;
        if (from_first)
            begin += count;
        else
            end -= count;
    }
    return true;
}

static bool transform_values(const fft_job *job, const packed_transform *pass, void *out) {
    size_t offset = job->in_offsets[pass - job->passes], workspace = 0;
    runner run = {.device = job->options.device,
                  .subject = job->name,
                  .in_bytes = pass->in_bytes - offset,
                  .out_bytes = pass->out_bytes};
    bool done =
        succeeded(gyre_plan_general(&run.plan, &pass->problem, &job->options), job->name) &&
        succeeded(gyre_get_workspace_size(run.plan, &workspace), job->name) &&
        fits_in_memory(run.device, pass->in_bytes + pass->out_bytes + workspace, job->name) &&
        runner_execute(&run, (const char *)job->values + offset, out);
    runner_release(&run);
    return done;
}

static bool allocate_zeros(const fft_job *job, size_t bytes, void **memory) {
    *memory = allocate((int64_t)bytes, 1, job->name);
    return *memory != NULL;
}

static bool run_passes(fft_job *job) {
    bool done = true;
    for (int i = 0; done && i < job->pass_count; i++) {
        const packed_transform *pass = &job->passes[i];
        void *out;
        /* An empty input is all padding, so its transform is the zeros that `out` starts with. */
        done = allocate_zeros(job, pass->out_bytes, &out) &&
               (pass->in_bytes == 0 || transform_values(job, pass, out));
        free(job->values);
        job->values = out;
    }
    return done;
}

/* Everything is checked against the header before the values are read. */
static bool read_input(fft_job *job) {
    FILE *file = open_input(job->name);
    if (!file)
        return false;
    bool done = npy_read_header(file, job->name, &job->header) && choose_kind(job) &&
                fill_in_axes(job) && resolve_axes_and_lengths(job) && check_shift(job) &&
                divide_into_passes(job) &&
                allocate_zeros(job, job->passes[0].in_bytes, &job->values) &&
                npy_read_values(file, job->name, &job->header, input_type(job),
                                shape_count(&job->header.shape), job->values);
    fclose(file);
    return done;
}

static bool write_result(FILE *file, void *contents) {
    const fft_job *job = contents;
    npy_write(
        file, &job->passes[job->pass_count - 1].out, job->header.fortran_order,
        element_type(job->kind == GYRE_C2C || job->kind == GYRE_R2C, npy_precision(&job->header)),
        job->values);
    return true;
}

int command_fft(int argc, char **argv) {
    static const struct option options[] = {
        {"help", no_argument, NULL, 'h'},
        {"inverse", no_argument, NULL, 'i'},
        {"real", no_argument, NULL, 'r'},
        {"hermitian", no_argument, NULL, 'H'},
        {"kind", required_argument, NULL, 'k'},
        {"shift", no_argument, NULL, 's'},
        {"axes", required_argument, NULL, 'a'},
        {"axis", required_argument, NULL, 'a'},
        {"length", required_argument, NULL, 'n'},
        {"norm", required_argument, NULL, 'N'},
        {"force", no_argument, NULL, KEY_FORCE},
        {"threads", required_argument, NULL, KEY_THREADS},
        {"device", required_argument, NULL, KEY_DEVICE},
        {"algorithm", required_argument, NULL, KEY_ALGORITHM},
        {0},
    };
    static const command_syntax syntax = {help, "hirk:sa:n:t:d:", options, 2, set_option};
    fft_job job = {.options = {.struct_size = sizeof job.options, .placement = GYRE_DESTROY_INPUT}};
    char **paths = parse_command_line(argc, argv, &syntax, &job);
    job.name = paths[0];
    job.options.scaling = choose_scaling(&job);
    job.options.orthogonal = job.r2r_kind && job.norm == NORM_ORTHO;

    bool done = device_is_present(job.options.device) &&
                may_replace(paths[1], &npy_format, job.force) && read_input(&job) &&
                run_passes(&job) && write_output(paths[1], &npy_format, write_result, &job);
    free(job.values);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
