# The CPU engine: the butterfly generator, the planner, and the kernels of each instruction set.
set(GYRE_ISAS "avx512;avx2" CACHE STRING
    "x86-64 instruction sets to build, beside the baseline (SSE2 or NEON)")
option(GYRE_EMULATE_AVX512 "For tests: also build the 64-byte kernels with AVX2 instructions" OFF)

set(gyre_src ${PROJECT_SOURCE_DIR}/src)
set(gyre_generated ${PROJECT_BINARY_DIR}/generated)

set(gyre_generator_sources gen/main.c gen/butterfly.c math/extended.c base/text.c)
list(TRANSFORM gyre_generator_sources PREPEND ${gyre_src}/)
if(CMAKE_CROSSCOMPILING)
    find_program(GYRE_HOST_COMPILER NAMES cc gcc clang REQUIRED NO_CMAKE_FIND_ROOT_PATH)
    set(gyre_generator ${gyre_generated}/gyre_generate)
    file(MAKE_DIRECTORY ${gyre_generated})
    add_custom_command(OUTPUT ${gyre_generator}
        COMMAND ${GYRE_HOST_COMPILER} -I${gyre_src} ${gyre_generator_sources} -lm -o ${gyre_generator}
        DEPENDS ${gyre_generator_sources} ${gyre_src}/math/extended.h)
else()
    set(gyre_generator gyre_generate)
    add_executable(gyre_generate ${gyre_generator_sources})
    target_include_directories(gyre_generate PRIVATE ${gyre_src})
    target_link_libraries(gyre_generate PRIVATE m)
    set_target_properties(gyre_generate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${gyre_generated})
endif()
add_custom_command(OUTPUT ${gyre_generated}/radices.h ${gyre_generated}/butterflies.h
    COMMAND ${gyre_generator} ${gyre_generated}/radices.h ${gyre_generated}/butterflies.h
    DEPENDS ${gyre_generator})
add_custom_target(gyre_butterflies
    DEPENDS ${gyre_generated}/radices.h ${gyre_generated}/butterflies.h)

function(gyre_add_engine_objects name)
    gyre_add_objects(${name} ${ARGN})
    add_dependencies(${name} gyre_butterflies)
    target_include_directories(${name} PRIVATE ${gyre_generated})
endfunction()

file(GLOB gyre_planner_sources CONFIGURE_DEPENDS
    ${gyre_src}/cpu/*.c ${gyre_src}/cpu/isa/*.c ${gyre_src}/cpu/schemes/*.c
    ${gyre_src}/cpu/jobs/*.c ${gyre_src}/cpu/stages/*.c ${gyre_src}/cpu/tile/*.c)
gyre_add_engine_objects(gyre_planner ${gyre_planner_sources})

# The GPU back ends print their kernels at plan time, with the same generator.
file(GLOB gyre_gpu_sources CONFIGURE_DEPENDS ${gyre_src}/gpu/*/*.c)
gyre_add_objects(gyre_gpu ${gyre_gpu_sources} ${gyre_src}/gen/butterfly.c)

file(GLOB gyre_row_sources CONFIGURE_DEPENDS ${gyre_src}/cpu/kernels/rows/*.c)
file(GLOB gyre_kernel_sources CONFIGURE_DEPENDS ${gyre_src}/cpu/kernels/*.c
    ${gyre_src}/cpu/kernels/blocks/*.c)
list(APPEND gyre_kernel_sources ${gyre_row_sources})
# Lets the compiler drop the additions of a zero imaginary part.
set_source_files_properties(${gyre_src}/cpu/kernels/real_pass.c
    ${gyre_src}/cpu/kernels/single_r2c.c ${gyre_src}/cpu/kernels/single_c2r.c
    ${gyre_src}/cpu/kernels/rows/tiny_r2c.c ${gyre_src}/cpu/kernels/rows/tiny_c2r.c
    PROPERTIES COMPILE_OPTIONS -fno-signed-zeros)
# A branch at each unrolled address builds four times slower. The address sanitizer still sees every
# access, and the kernels that read stored types, with their other alignments, keep all checks.
set(gyre_unrolled_sources ${gyre_kernel_sources})
list(FILTER gyre_unrolled_sources EXCLUDE REGEX "/storage\\.c$")
set_property(SOURCE ${gyre_unrolled_sources} APPEND PROPERTY COMPILE_OPTIONS
    $<$<CONFIG:Sanitize>:-fno-sanitize=undefined>)

function(gyre_add_kernels isa name vector_bytes)
    target_compile_definitions(gyre_planner PRIVATE GY_HAVE_${isa})
    if(isa MATCHES narrow)
        set(gyre_kernel_sources ${gyre_row_sources})
    endif()
    foreach(bits 32 64)
        set(target gyre_${isa}_f${bits})
        gyre_add_engine_objects(${target} ${gyre_kernel_sources})
        target_compile_definitions(${target} PRIVATE
            GY_ISA=${isa} GY_ISA_NAME="${name}" GY_VECTOR_BYTES=${vector_bytes} GY_BITS=${bits})
        # The kernels are unrolled and vectorised as written, in the order that spills least.
        target_compile_options(${target} PRIVATE -O2 -ffp-contract=fast -fno-strict-aliasing
            -fno-tree-vectorize $<$<C_COMPILER_ID:GNU>:-fno-schedule-insns -fno-tree-ter
            -flive-range-shrinkage -fno-var-tracking> ${ARGN})
    endforeach()
endfunction()

if(gyre_processor STREQUAL x86_64)
    gyre_add_kernels(baseline sse2 16)
    if("avx2" IN_LIST GYRE_ISAS)
        gyre_add_kernels(avx2 avx2 32 -mavx2 -mfma
            $<$<C_COMPILER_ID:GNU>:-mno-avx256-split-unaligned-load -mno-avx256-split-unaligned-store>)
        gyre_add_kernels(avx2_narrow avx2 16 -mavx2 -mfma -DGY_IS_NARROW)
    endif()
    if("avx512" IN_LIST GYRE_ISAS)
        gyre_add_kernels(avx512 avx512 64 -mavx512f -mavx512dq -mavx512vl -mfma)
    endif()
    if(GYRE_EMULATE_AVX512)
        gyre_add_kernels(avx512_emulated avx512-emulated 64 -mavx2 -mfma -Wno-psabi -O1)
    endif()
elseif(gyre_processor STREQUAL aarch64)
    gyre_add_kernels(baseline neon 16)
elseif(GYRE_WASM_SIMD)
    gyre_add_kernels(baseline simd128 16)
else()
    gyre_add_kernels(baseline portable 16)
endif()
