# The numeric conformance suite; `conformance --help` lists its groups and options.
add_library(conformance_suite OBJECT
    arrays.c buffer.c case.c check.c main.c reference.c reference_r2r.c same_bits.c signals.c
    suite.c group_determinism.c group_edge.c group_layouts.c group_random.c group_reference.c
    group_reference_r2r.c group_sweeps.c
    case_job.c check_job.c draws.c model.c model_chirp_z.c model_convolution.c model_frames.c
    model_stages.c storage.c group_job_edge.c group_jobs.c group_stages.c)
target_link_libraries(conformance_suite PUBLIC support_system)
target_include_directories(conformance_suite PUBLIC ${PROJECT_SOURCE_DIR}/include)
add_executable(conformance)
target_link_libraries(conformance PRIVATE conformance_suite gyre::gyre)

# For verdicts.sh, which runs among the GPU's tests.
if(gyre_has_glibc)
    add_executable(conformance_with_shortage shortage.c)
    target_link_libraries(conformance_with_shortage PRIVATE conformance_suite gyre::gyre)
    foreach(symbol gyre_get_device_info gyre_alloc gyre_plan_general gyre_execute_call)
        target_link_options(conformance_with_shortage PRIVATE LINKER:--wrap=${symbol})
    endforeach()
endif()

# COST makes ctest start the longest groups first.
function(add_conformance_test name label cost)
    add_test(NAME conformance.${name} COMMAND conformance ${ARGN})
    set_tests_properties(conformance.${name} PROPERTIES LABELS ${label} COST ${cost})
endfunction()

# The longest groups have many cases for each length, so half of them reach nearly all lengths, and
# the instruction sets can share them out.
foreach(group lengths spread algorithms determinism r2r layouts random)
    add_conformance_test(${group} sweep 100 ${group} --one-isa --share 0.5)
    add_conformance_test(${group}.every-isa large 100 ${group})
endforeach()
foreach(group planes edge reference)
    add_conformance_test(${group} sweep 50 ${group})
endforeach()
add_conformance_test(stages sweep 50 stages --count 2500)
add_conformance_test(jobs sweep 50 jobs --count 1200)
add_conformance_test(convolvers sweep 50 convolvers --count 150)
add_conformance_test(job-edge sweep 50 job-edge)

foreach(group large large-edge)
    add_conformance_test(${group} large 1000 ${group})
    set_tests_properties(conformance.${group} PROPERTIES RUN_SERIAL ON TIMEOUT 7200)
endforeach()

# Seeded samples, for sanitizers and emulators. Under emulation long double runs in software, so
# the reference of a long transform would take minutes. Under a sanitizer it is slow too.
if(EMSCRIPTEN)
    set(limit --max-elements 3000)
elseif(CMAKE_CROSSCOMPILING OR GYRE_STATIC_TEST_OPTIONS)
    set(limit --max-elements 20000)
elseif(gyre_sanitizer)
    set(limit --max-elements 70000)
else()
    set(limit --max-elements 600000)
endif()
function(add_sample name)
    add_conformance_test(sample.${name} sample 10 ${ARGN} --seed 2 ${limit})
endfunction()
add_sample(lengths lengths --share 0.005)
add_sample(spread spread --share 0.03)
add_sample(planes planes --share 0.05)
add_sample(layouts layouts --share 0.1)
add_sample(algorithms algorithms --share 0.01)
add_sample(r2r r2r --share 0.03)
add_sample(random random --count 1500)
add_sample(determinism determinism --share 0.08)
add_sample(edge edge --share 0.1)
add_sample(stages stages --count 120)
add_sample(jobs jobs --count 60)
add_sample(convolvers convolvers --count 16)
add_sample(job-edge job-edge --share 0.05)
# The path that the suite takes on devices other than the CPU.
add_sample(staged random --count 200 --staged)
add_sample(staged-stages stages --count 60 --staged)

if(GYRE_STATIC_TEST_OPTIONS)
    add_executable(conformance_static)
    target_link_libraries(conformance_static PRIVATE conformance_suite gyre::gyre_static)
    target_link_options(conformance_static PRIVATE ${GYRE_STATIC_TEST_OPTIONS})
    foreach(group random jobs)
        add_test(NAME conformance.sample.static-${group} COMMAND conformance_static ${group} --count 100)
        set_tests_properties(conformance.sample.static-${group} PROPERTIES LABELS sample)
    endforeach()
endif()
