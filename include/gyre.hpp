/* Gyre for C++11 and later: plans that own their handle, whose types give their kind and precision,
 * and that throw. gyre.h documents the structs, and its functions take a plan's get(). */
#ifndef GYRE_HPP
#define GYRE_HPP

#include <complex>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "gyre.h"

namespace gyre {

class error : public std::runtime_error {
  public:
    error(gyre_status status, const std::string &reason)
        : std::runtime_error(reason), status_(status) {}
    gyre_status status() const noexcept {
        return status_;
    }

  private:
    gyre_status status_;
};

/* Throws if a call of gyre.h has failed. */
inline void check(gyre_status status) {
    if (status != GYRE_OK) {
        throw error(status, gyre_last_error());
    }
}

namespace detail {

template <class T> struct element {
    using real = T;
    static constexpr bool is_complex = false;
};

template <class T> struct element<std::complex<T>> {
    using real = T;
    static constexpr bool is_complex = true;
};

template <class Record> Record sized(Record record) {
    record.struct_size = sizeof record;
    return record;
}

} // namespace detail

/* In and Out are float or double, or std::complex of the same. A plan can be moved, not copied. */
template <class In, class Out = In> class plan {
    using real = typename detail::element<In>::real;
    static_assert(std::is_same<real, float>::value || std::is_same<real, double>::value,
                  "a plan's numbers are float or double");
    static_assert(std::is_same<real, typename detail::element<Out>::real>::value,
                  "a plan's input and output have the same precision");
    static constexpr bool complex_in = detail::element<In>::is_complex;
    static constexpr bool complex_out = detail::element<Out>::is_complex;
    static constexpr gyre_precision precision = sizeof(real) == sizeof(float) ? GYRE_F32 : GYRE_F64;
    static constexpr gyre_kind kind =
        complex_in ? (complex_out ? GYRE_C2C : GYRE_C2R) : (complex_out ? GYRE_R2C : GYRE_R2R);

  public:
    plan() noexcept = default;

    /* A Fourier transform of packed row-major arrays, batch outermost. */
    plan(const std::vector<int64_t> &lengths, gyre_direction direction, int64_t batch = 1,
         gyre_options options = {}) {
        static_assert(kind != GYRE_R2R, "a plan from real to real needs a gyre_r2r_kind");
        require(lengths.size() <= GYRE_MAX_RANK, "there are more lengths than GYRE_MAX_RANK");
        gyre_problem problem{};
        problem.direction = direction;
        problem.rank = static_cast<int32_t>(lengths.size());
        /* Unsigned, so that a size that planning refuses does not overflow first. */
        uint64_t in = 1, out = 1;
        for (size_t d = lengths.size(); d-- > 0;) {
            problem.dims[d] = {lengths[d], static_cast<int64_t>(in), static_cast<int64_t>(out)};
            const auto n = static_cast<uint64_t>(lengths[d]);
            in *= kind == GYRE_C2R && d + 1 == lengths.size() ? n / 2 + 1 : n;
            out *= kind == GYRE_R2C && d + 1 == lengths.size() ? n / 2 + 1 : n;
        }
        problem.loop_rank = 1;
        problem.loops[0] = {batch, static_cast<int64_t>(in), static_cast<int64_t>(out)};
        *this = plan(problem, options);
    }

    /* The same from real to real, with one kind in all dimensions. */
    plan(const std::vector<int64_t> &lengths, gyre_r2r_kind r2r_kind, gyre_direction direction,
         int64_t batch = 1, gyre_options options = {}) {
        static_assert(kind == GYRE_R2R, "only a plan from real to real takes a gyre_r2r_kind");
        const std::vector<gyre_r2r_kind> kinds(lengths.size(), r2r_kind);
        check(gyre_plan_r2r(&handle_, precision, direction, static_cast<int32_t>(lengths.size()),
                            lengths.data(), kinds.data(), batch, checked(options)));
    }

    /* Any strides and stages. The types set `precision`, and `kind` too, unless the output is a
     * power or a magnitude: that is a real array, of a transform that is C2C or R2C by default. */
    explicit plan(gyre_problem problem, gyre_options options = {}) {
        const bool is_power = problem.output != GYRE_VALUES;
        require(!is_power || !complex_out, "a power or a magnitude is a real output");
        require(!problem.in_storage && !problem.out_storage, "a plan's types have no storage");
        if (!is_power) {
            problem.kind = kind;
        } else if (problem.kind == GYRE_C2C && !complex_in) {
            problem.kind = GYRE_R2C;
        }
        require((problem.kind == GYRE_C2C || problem.kind == GYRE_C2R) == complex_in,
                "the problem's kind does not take the plan's input type");
        problem.precision = precision;
        problem = detail::sized(problem);
        check(gyre_plan_general(&handle_, &problem, checked(options)));
    }

    /* The jobs. The types set `precision` and `is_complex`, and a window or a filter, unless it is
     * null, replaces the struct's untyped one. A real output of stft is by default the power. */
    static plan stft(gyre_frames frames, gyre_direction direction, const real *window = nullptr,
                     gyre_options options = {}) {
        const bool inverts = direction == GYRE_INVERSE;
        if (!inverts && !complex_out && frames.output == GYRE_VALUES) {
            frames.output = GYRE_POWER;
        }
        require(inverts ? complex_in : complex_out == (frames.output == GYRE_VALUES),
                "spectra are complex, and their powers and magnitudes are real");
        frames = framed(frames, inverts ? complex_out : complex_in, window);
        plan made;
        check(gyre_plan_stft(&made.handle_, &frames, direction, checked(options)));
        return made;
    }

    static plan welch(gyre_frames frames, const real *window = nullptr, gyre_options options = {}) {
        static_assert(!complex_out, "an averaged spectrum is real");
        frames = framed(frames, complex_in, window);
        plan made;
        check(gyre_plan_welch(&made.handle_, &frames, checked(options)));
        return made;
    }

    static plan convolution(gyre_convolution job, const In *filter, gyre_options options = {}) {
        static_assert(complex_in == complex_out, "a convolution's result has its signal's type");
        job = typed(job, complex_in);
        job.filter = filter ? filter : job.filter;
        plan made;
        check(gyre_plan_convolution(&made.handle_, &job, checked(options)));
        return made;
    }

    static plan chirp_z(gyre_chirp_z job, gyre_options options = {}) {
        static_assert(complex_out, "a chirp-z transform is complex");
        job = typed(job, complex_in);
        plan made;
        check(gyre_plan_chirp_z(&made.handle_, &job, checked(options)));
        return made;
    }

    plan(plan &&other) noexcept {
        std::swap(handle_, other.handle_);
    }

    plan &operator=(plan &&other) noexcept {
        plan taken(std::move(other));
        std::swap(handle_, taken.handle_);
        return *this;
    }

    ~plan() {
        if (handle_) {
            gyre_destroy(handle_);
        }
    }

    void execute(const In *in, Out *out) const {
        check(gyre_execute(handle_, in, out));
    }

    /* The elements of a packed output. */
    size_t output_size() const {
        int64_t shape[GYRE_MAX_TENSOR_RANK];
        int32_t rank = 0;
        check(gyre_get_output_shape(handle_, shape, &rank));
        size_t size = 1;
        for (int32_t d = 0; d < rank; d++) {
            size *= static_cast<size_t>(shape[d]);
        }
        return size;
    }

    /* The handle, which stays the plan's; 0 if it is empty or was moved from. */
    gyre_plan get() const noexcept {
        return handle_;
    }

  private:
    static void require(bool holds, const char *rule) {
        if (!holds) {
            throw error(GYRE_ERROR_MISMATCH, rule);
        }
    }

    static const gyre_options *checked(gyre_options &options) {
        options.struct_size = sizeof options;
        require(options.layout == GYRE_INTERLEAVED, "std::complex is interleaved, not split");
        return &options;
    }

    template <class Job> static Job typed(Job job, bool is_complex) {
        job.precision = precision;
        job.is_complex = is_complex;
        return detail::sized(job);
    }

    static gyre_frames framed(gyre_frames frames, bool is_complex, const real *window) {
        require(!frames.storage, "a plan's types have no storage");
        frames.window = window ? window : frames.window;
        return typed(frames, is_complex);
    }

    gyre_plan handle_ = 0;
};

} // namespace gyre

#endif
