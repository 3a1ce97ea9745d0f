/* gyre.hpp: what its types refuse, what its plans own, and the values of each way to make one. */
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <gyre.hpp>

#define CHECK(holds) check_at((holds), #holds, __LINE__)

namespace {

using c32 = std::complex<float>;
using c64 = std::complex<double>;

void check_at(bool holds, const char *text, int line) {
    if (!holds) {
        std::fprintf(stderr, "line %d: failed: %s\n", line, text);
        std::exit(EXIT_FAILURE);
    }
}

template <class Plan, class In, class Out, class = void> struct runs : std::false_type {};
template <class Plan, class In, class Out>
struct runs<Plan, In, Out, decltype(Plan().execute(std::declval<In *>(), std::declval<Out *>()))>
    : std::true_type {};

static_assert(runs<gyre::plan<c32>, c32, c32>::value, "the plan's own types");
static_assert(!runs<gyre::plan<c32>, c64, c64>::value, "another precision");
static_assert(!runs<gyre::plan<float, c32>, c32, c32>::value, "another kind");
static_assert(!runs<gyre::plan<c32>, c32, const c32>::value, "a constant output");
static_assert(!std::is_copy_constructible<gyre::plan<c32>>::value, "two owners");
static_assert(std::is_nothrow_move_assignable<gyre::plan<c32>>::value, "a new owner");

template <class Call> bool throws(gyre_status status, const char *words, Call call) {
    try {
        call();
    } catch (const gyre::error &failure) {
        return failure.status() == status &&
               std::string(failure.what()).find(words) != std::string::npos;
    }
    return false;
}

template <class In, class Out>
bool gives(const gyre::plan<In, Out> &plan, std::vector<In> in, std::vector<Out> expected) {
    std::vector<Out> out(plan.output_size());
    plan.execute(in.data(), out.data());
    bool is_near = out.size() == expected.size();
    for (size_t i = 0; is_near && i < out.size(); i++) {
        is_near = std::abs(out[i] - expected[i]) < 1e-5;
    }
    return is_near;
}

void test_transforms() {
    CHECK(gives(gyre::plan<c32>({4}, GYRE_FORWARD), {0, 1, 0, 0}, {1, {0, -1}, -1, {0, 1}}));
    CHECK(gives(gyre::plan<double, c64>({2, 3}, GYRE_FORWARD, 2),
                {1, 1, 1, 2, 2, 2, 1, 0, 0, 0, 0, 0}, {9, 0, -3, 0, 1, 1, 1, 1}));
    CHECK(gives(gyre::plan<c32, float>({2, 3}, GYRE_INVERSE, 2), {9, 0, -3, 0, 1, 1, 1, 1},
                {6, 6, 6, 12, 12, 12, 6, 0, 0, 0, 0, 0}));
    CHECK(gives(gyre::plan<double>({3}, GYRE_DCT2, GYRE_FORWARD), {1, 1, 1}, {6, 0, 0}));
    gyre_problem problem{};
    problem.rank = 1;
    problem.dims[0] = {4, 1, 1};
    problem.output = GYRE_POWER;
    CHECK(gives(gyre::plan<double>(problem), {1, 0, -1, 0}, {0, 4, 0}));
    CHECK(gives(gyre::plan<c64, double>(problem), {1, 0, -1, 0}, {0, 4, 0, 4}));
    CHECK(throws(GYRE_ERROR_MISMATCH, "real output", [&] { gyre::plan<c64>{problem}; }));
    problem.in_storage = GYRE_STORAGE_I16;
    CHECK(throws(GYRE_ERROR_MISMATCH, "storage", [&] { gyre::plan<double>{problem}; }));
}

void test_jobs() {
    const double flat[] = {1, 1};
    gyre_frames frames{};
    frames.samples = 4;
    frames.n = frames.hop = 2;
    CHECK(gives(gyre::plan<double, c64>::stft(frames, GYRE_FORWARD, flat), {1, 2, 3, 5},
                {3, -1, 8, -2}));
    CHECK(gives(gyre::plan<c64, double>::stft(frames, GYRE_INVERSE, flat), {3, -1, 8, -2},
                {1, 2, 3, 5}));
    CHECK(gives(gyre::plan<double>::stft(frames, GYRE_FORWARD, flat), {1, 2, 3, 5}, {9, 1, 64, 4}));
    CHECK(gives(gyre::plan<double>::welch(frames, flat), {3, 3, 1, 1}, {5, 0}));
    CHECK(throws(GYRE_ERROR_MISMATCH, "complex",
                 [&] { gyre::plan<double>::stft(frames, GYRE_INVERSE); }));

    const c32 filter[] = {1, {0, 1}};
    gyre_convolution convolution{};
    convolution.lengths[0] = convolution.taps[0] = 2;
    CHECK(gives(gyre::plan<c32>::convolution(convolution, filter), {1, 2}, {1, {2, 1}, {0, 2}}));

    gyre_chirp_z zoom{};
    zoom.samples = zoom.bins = 2;
    zoom.step = 0.25;
    CHECK(gives(gyre::plan<float, c32>::chirp_z(zoom), {1, 2}, {3, {1, -2}}));
}

bool is_live(gyre_plan handle) {
    size_t bytes = 0;
    return gyre_get_workspace_size(handle, &bytes) == GYRE_OK;
}

void test_ownership() {
    gyre::plan<c32> kept({8}, GYRE_FORWARD);
    const gyre_plan first = kept.get();
    gyre_plan second = 0;
    {
        gyre::plan<c32> brief({16}, GYRE_FORWARD);
        second = brief.get();
        kept = std::move(brief);
    }
    CHECK(!is_live(first) && is_live(second) && kept.get() == second);
    { const gyre::plan<c32> last(std::move(kept)); }
    CHECK(!is_live(second));
}

void test_errors() {
    gyre_options split{};
    split.layout = GYRE_SPLIT;
    const int64_t longest = GYRE_MAX_LENGTH;
    CHECK(throws(GYRE_ERROR_INVALID_ARGUMENT, "-5", [] { gyre::plan<c32>({-5}, GYRE_FORWARD); }));
    CHECK(throws(GYRE_ERROR_TOO_LARGE, "", [&] {
        gyre::plan<c32>({longest, longest, longest}, GYRE_FORWARD);
    }));
    CHECK(throws(GYRE_ERROR_MISMATCH, "split",
                 [&] { gyre::plan<c32>({8}, GYRE_FORWARD, 1, split); }));
    CHECK(throws(GYRE_ERROR_INVALID_HANDLE, "", [] { gyre::plan<c32>().output_size(); }));
}

} // namespace

int main() try {
    test_transforms();
    test_jobs();
    test_ownership();
    test_errors();
} catch (const gyre::error &failure) {
    check_at(false, failure.what(), __LINE__);
}
