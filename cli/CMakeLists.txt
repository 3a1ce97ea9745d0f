# The gyre command and the demo, both clients of gyre.h alone.
add_compile_definitions(_GNU_SOURCE)
include_directories(.)

add_executable(gyre_cli
    main.c arguments.c bench.c devices.c fft.c files.c npy.c npy_header.c plan.c report.c shape.c
    shape_plan.c stopwatch.c)
target_link_libraries(gyre_cli PRIVATE gyre m)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(gyre_cli PROPERTIES OUTPUT_NAME gyre INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
install(TARGETS gyre_cli)

find_package(PNG)
find_path(SNDFILE_INCLUDE_DIR sndfile.h)
find_library(SNDFILE_LIBRARY sndfile)
if(NOT PNG_FOUND OR NOT SNDFILE_INCLUDE_DIR OR NOT SNDFILE_LIBRARY)
    message(STATUS "Leaving out `gyre spectrogram` and the demo: they need libsndfile and libpng")
    return()
endif()

include_directories(SYSTEM ${SNDFILE_INCLUDE_DIR})
target_sources(gyre_cli PRIVATE
    spectrogram/analysis.c spectrogram/audio.c spectrogram/colour.c spectrogram/figure.c
    spectrogram/spectrogram.c spectrogram/text.c)
target_compile_definitions(gyre_cli PRIVATE GYRE_HAS_SPECTROGRAM)
target_link_libraries(gyre_cli PRIVATE PNG::PNG ${SNDFILE_LIBRARY})

add_executable(gyre_demo demo.c files.c report.c spectrogram/audio.c stopwatch.c)
target_link_libraries(gyre_demo PRIVATE gyre m ${SNDFILE_LIBRARY})
