find_package(GTest CONFIG REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(comarca_tests ${support} ${sources})
target_include_directories(comarca_tests PRIVATE .)
target_link_libraries(comarca_tests PRIVATE comarca::app GTest::gmock GTest::gtest_main)
target_precompile_headers(comarca_tests PRIVATE ${COMARCA_COMMON_HEADERS} <gmock/gmock.h> <nlohmann/json.hpp>)
target_compile_options(comarca_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)  # builds faster
target_compile_definitions(comarca_tests PRIVATE
  COMARCA_PROGRAM="$<TARGET_FILE:comarca>" COMARCA_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(comarca_tests comarca)

include(GoogleTest)
gtest_discover_tests(comarca_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)

add_executable(comarca_pins pins/main.cpp)
target_link_libraries(comarca_pins PRIVATE comarca::formats)
add_test(NAME Versions.ReleasedWorldsKeepTheirPinnedHashes
  COMMAND sh -c "\"$0\" | diff \"$1\" -" $<TARGET_FILE:comarca_pins> ${CMAKE_CURRENT_SOURCE_DIR}/pins/hashes.txt)

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
add_executable(comarca_bench ${benchmarks})
target_include_directories(comarca_bench PRIVATE .)
target_compile_definitions(comarca_bench PRIVATE COMARCA_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(comarca_bench PRIVATE comarca::app)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(comarca_fuzz fuzz/readers.cpp)
  target_link_libraries(comarca_fuzz PRIVATE comarca::formats)
  target_link_options(comarca_fuzz PRIVATE -fsanitize=fuzzer)
endif()
