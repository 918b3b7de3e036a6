find_package(GTest CONFIG REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(comarca_tests ${support} ${sources})
target_include_directories(comarca_tests PRIVATE .)
target_link_libraries(comarca_tests PRIVATE comarca::app libcomarca GTest::gmock GTest::gtest_main)
target_precompile_headers(comarca_tests PRIVATE ${COMARCA_COMMON_HEADERS} <gmock/gmock.h> <nlohmann/json.hpp>)
target_compile_options(comarca_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)  # builds faster
target_compile_definitions(comarca_tests PRIVATE
  COMARCA_PROGRAM="$<TARGET_FILE:comarca>" COMARCA_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(comarca_tests comarca comarca_pins)
if(WIN32)  # tests/systems/windows drives the window and sets up the driver from outside
  target_link_libraries(comarca_tests PRIVATE comarca_resources)
  set_source_files_properties(support/strict_driver.cpp support/viewer_driver.cpp viewer/viewer_test.cpp
    viewer/keeping_test.cpp viewer/artist_test.cpp library/install_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
  set_source_files_properties(support/shell.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  return()
endif()

find_package(X11 REQUIRED)
add_executable(close_window support/close_window.c)
target_link_libraries(close_window PRIVATE X11::X11)
add_dependencies(comarca_tests close_window)

include(GoogleTest)
gtest_discover_tests(comarca_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 1200)

add_test(NAME Versions.ReleasedWorldsKeepTheirPinnedHashes
  COMMAND sh -c "\"$0\" | diff \"$1\" -" $<TARGET_FILE:comarca_pins> ${CMAKE_CURRENT_SOURCE_DIR}/pins/hashes.txt)

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
add_executable(comarca_bench ${benchmarks})
target_include_directories(comarca_bench PRIVATE .)
target_compile_definitions(comarca_bench PRIVATE
  COMARCA_PROGRAM="$<TARGET_FILE:comarca>" COMARCA_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(comarca_bench comarca)
target_link_libraries(comarca_bench PRIVATE comarca::app libcomarca)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(comarca_fuzz fuzz/readers.cpp)
  target_link_libraries(comarca_fuzz PRIVATE comarca::analysis comarca::io)
  add_dependencies(comarca_fuzz comarca_gdal_module)
  target_link_options(comarca_fuzz PRIVATE -fsanitize=fuzzer)
endif()
