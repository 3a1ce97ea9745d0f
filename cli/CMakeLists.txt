# The gyre command and the demo: clients of gyre.h, which also link some of src/base/.
include_directories(. ${PROJECT_SOURCE_DIR}/src)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set(CMAKE_INSTALL_RPATH "${gyre_origin}/${bin_to_lib}")

add_library(gyre_cli_common STATIC
    arguments.c bench.c devices.c fft.c files.c npy.c npy_header.c plan.c progress.c report.c
    runner.c shape.c shape_plan.c stopwatch.c)
target_link_libraries(gyre_cli_common PUBLIC gyre gyre_base)

add_executable(gyre_cli main.c handover.c ${gyre_program_sources})
target_link_libraries(gyre_cli PRIVATE gyre_cli_common)
set_target_properties(gyre_cli PROPERTIES OUTPUT_NAME gyre)
install(TARGETS gyre_cli)

find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(DECODERS IMPORTED_TARGET
        libavformat>=59.27 libavcodec libavutil libswresample sndfile>=1.1)
    pkg_check_modules(CAIRO IMPORTED_TARGET cairo-png)
endif()
if(NOT DECODERS_FOUND OR NOT CAIRO_FOUND)
    message(STATUS "Leaving out `gyre spectrogram`, `spectrum`, `convolve` and the demo: they need "
        "pkg-config, the libraries of FFmpeg 5.1 or later, libsndfile 1.1 or later and cairo")
    return()
endif()

add_library(gyre_cli_audio STATIC
    audio/audio.c audio/ffmpeg.c audio/sndfile.c audio/source.c audio/survey.c audio/writer.c)
target_link_libraries(gyre_cli_audio PUBLIC gyre_cli_common PRIVATE PkgConfig::DECODERS)

# The whole command again, with the parts that `gyre` hands over.
add_executable(gyre_audio main.c ${gyre_program_sources}
    analysis/analysis.c analysis/mel.c analysis/power_map.c analysis/spectrogram.c
    analysis/spectrum.c analysis/sweep.c
    convolve/convolve.c convolve/streamed.c convolve/whole.c
    input/input.c input/raw.c
    plot/axes.c plot/colour.c plot/curve.c plot/figure.c plot/heat_map.c)
target_link_libraries(gyre_audio PRIVATE gyre_cli_audio PkgConfig::CAIRO)
set_target_properties(gyre_audio PROPERTIES OUTPUT_NAME gyre-audio)
add_dependencies(gyre_cli gyre_audio)
install(TARGETS gyre_audio)

add_executable(gyre_demo demo.c)
target_link_libraries(gyre_demo PRIVATE gyre_cli_audio)
