cmake_minimum_required(VERSION 3.21)
project(Comarca VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "Terrain generator for games")

option(COMARCA_TESTS "Build the tests and benchmarks" OFF)
option(COMARCA_STRICT "Treat warnings as errors" OFF)
include(CMakeDependentOption)
cmake_dependent_option(COMARCA_EGL "Draw pictures without a display" ON "UNIX;NOT APPLE" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(third_party/dependencies.cmake)

# The same recipe must give the same bytes everywhere, so multiplies and adds are never fused.
add_library(comarca_options INTERFACE)
target_include_directories(comarca_options INTERFACE src)
if(MSVC)
  target_compile_options(comarca_options INTERFACE /W4 /utf-8 /fp:precise)
else()
  target_compile_options(comarca_options INTERFACE
    -ffp-contract=off -fno-math-errno -fno-trapping-math
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor $<$<BOOL:${COMARCA_STRICT}>:-Werror>)
endif()

function(comarca_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LINK")
  list(TRANSFORM arg_FOLDERS REPLACE "(.+)" "src/\\1/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC comarca_options ${arg_LINK})
  target_precompile_headers(${name} PRIVATE ${COMARCA_COMMON_HEADERS})
endfunction()

set(COMARCA_COMMON_HEADERS
  <algorithm> <chrono> <filesystem> <fstream> <functional> <map> <memory> <mutex> <set> <variant>
  <fmt/format.h> <glm/glm.hpp>)

comarca_library(comarca_generator
  FOLDERS core noise terrain structures surface vegetation world mesh io
  LINK comarca_assets glm::glm fmt::fmt hwy::hwy TBB::tbb nlohmann_json::nlohmann_json PNG::PNG
       TIFF::TIFF OpenEXR::OpenEXR comarca::stb comarca::tinygltf)
comarca_library(comarca_renderer FOLDERS render LINK comarca_generator comarca::glad)
comarca_library(comarca_program FOLDERS ui app LINK comarca_renderer comarca::imgui glfw CLI11::CLI11)
target_compile_definitions(comarca_program PRIVATE COMARCA_VERSION="${PROJECT_VERSION}")

# Two files make the context that `render` draws in, and one of them is left out.
if(COMARCA_EGL)
  target_link_libraries(comarca_renderer PUBLIC OpenGL::EGL)
  set_source_files_properties(src/app/hidden_window.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  set_source_files_properties(src/render/gl/headless.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

# Highway includes these files once for each instruction set; the kernels need a fixed vector width.
set_source_files_properties(src/noise/kernels.cpp src/noise/gullies.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

add_executable(comarca src/app/main.cpp)
target_link_libraries(comarca PRIVATE comarca_program)

include(assets/embed.cmake)
include(assets/install.cmake)

if(COMARCA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
