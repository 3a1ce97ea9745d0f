# The example page, in a browser.
find_program(GYRE_CHROMIUM NAMES chromium chromium-browser google-chrome REQUIRED)
add_test(NAME web.page COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${CMAKE_CURRENT_SOURCE_DIR}/page.mjs
    ${GYRE_CHROMIUM} $<TARGET_FILE_DIR:example_web> ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(web.page PROPERTIES LABELS web TIMEOUT 300)
