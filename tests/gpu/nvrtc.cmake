# Tests with the real NVRTC. The library opens each copy by its full path, with no other help.
set(GYRE_NVRTC_11 "" CACHE FILEPATH "NVRTC 11.8, for the tests")
set(GYRE_NVRTC_12 "" CACHE FILEPATH "NVRTC 12.8, for the tests")

function(gyre_nvrtc_test name library)
    if(library)
        gyre_gpu_test(nvrtc.${name} gpu_nvrtc ${ARGN})
        set_property(TEST gpu.nvrtc.${name} APPEND PROPERTY ENVIRONMENT GYRE_NVRTC=${library})
    else()
        gyre_skipped_test(nvrtc.${name} "it needs that NVRTC")
    endif()
endfunction()

gyre_gpu_program(nvrtc)
# A sanitizer sees nothing of NVRTC, where the time goes, so it gets a kernel of each engine.
set(nvrtc_share "")
if(gyre_sanitizer)
    set(nvrtc_share "r2c f64 211 9 rows" "c2c f32 32 99 rows matrix")
endif()
foreach(architecture sm_80 sm_90)
    gyre_nvrtc_test(${architecture} "${GYRE_NVRTC}" ${architecture} ${nvrtc_share})
endforeach()

# Older compilers get a small kernel of each kind, which need only compile.
set(each_kind
    "c2c f32 360 9 rows"
    "r2c f64 24x20 2 rows"
    "c2c f32 23 9 rows"
    "c2r f64 47 9 rows rader"
    "dct2 f32 64 64 cols"
    "copy f64 1000 100 cols"
    "mel f32 64"
    "welch f64 64"
    "f16 f32 64"
    "bf16 f64 16"
    "c2c f32 32 99 rows matrix"
    "c2c f64 16 99 rows matrix")
if(NOT gyre_sanitizer)
    gyre_nvrtc_test(version_11 "${GYRE_NVRTC_11}" --compile-only sm_80 ${each_kind})
    gyre_nvrtc_test(version_12 "${GYRE_NVRTC_12}" --compile-only sm_90 ${each_kind})
endif()

gyre_gpu_program(nvrtc_choice)
if(GYRE_NVRTC_11 AND GYRE_NVRTC_12 AND GYRE_NVRTC MATCHES "\\.13$")
    gyre_gpu_test(nvrtc.choice gpu_nvrtc_choice ${GYRE_NVRTC_11} ${GYRE_NVRTC_12} ${GYRE_NVRTC})
else()
    gyre_skipped_test(nvrtc.choice "it needs NVRTC 11.8, 12.8 and 13")
endif()
