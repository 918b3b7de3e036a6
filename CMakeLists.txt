cmake_minimum_required(VERSION 3.21)
project(Comarca VERSION 0.2.0 LANGUAGES C CXX DESCRIPTION "Terrain generator for games")

option(COMARCA_APP "Build the program, and not only the library" ON)
option(COMARCA_TESTS "Build the tests and benchmarks" OFF)
option(COMARCA_STRICT "Treat warnings as errors" OFF)
option(COMARCA_GDAL "Build the readers that need GDAL" ON)
set(COMARCA_GODOT_HEADERS "" CACHE PATH "The folder of gdextension_interface.h, to build the Godot add-on")
include(CMakeDependentOption)
cmake_dependent_option(COMARCA_EGL "Draw pictures without a display" ON "COMARCA_APP;UNIX;NOT APPLE" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of a build's time goes on headers, and on the templates that they instantiate, so many files
# are compiled as one.
option(CMAKE_UNITY_BUILD "Compile several source files as one" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 20 CACHE STRING "How many; fewer make rebuilding quicker")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)  # with no folder for each configuration
# The program and the shared library are made of the same layers.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

set(CMAKE_BUILD_RPATH ${PROJECT_BINARY_DIR})  # where the modules are

include(third_party/dependencies.cmake)

# The same recipe must give the same world everywhere, so multiplies and adds are never fused.
add_library(comarca_options INTERFACE)
target_include_directories(comarca_options INTERFACE src)
if(MSVC)
  target_compile_options(comarca_options INTERFACE /W4 /utf-8 /fp:precise /bigobj /Zc:preprocessor)
else()
  target_compile_options(comarca_options INTERFACE
    -ffp-contract=off -fno-math-errno -fno-trapping-math
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor $<$<BOOL:${COMARCA_STRICT}>:-Werror>)
endif()

# GCC would pair the x and z of a place in one register by way of memory, which stalls the processor.
target_compile_options(comarca_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

if(WIN32)
  target_compile_definitions(comarca_options INTERFACE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
endif()

# Every layer is compiled with the same flags, so all share one precompiled header.
set(COMARCA_COMMON_HEADERS
  <algorithm> <chrono> <filesystem> <fstream> <functional> <map> <memory> <mutex> <optional> <set>
  <variant> <fmt/format.h> <glm/glm.hpp>)

# One library for a folder of src/. It links the folders and packages that it may include, which
# .ci/check-includes enforces.
function(comarca_layer folder)
  get_filename_component(name ${folder} NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/src/io/gdal/")
  add_library(comarca_${name} STATIC ${sources})
  add_library(comarca::${name} ALIAS comarca_${name})
  target_link_libraries(comarca_${name} PUBLIC comarca_options ${ARGN})
  if(name STREQUAL core)
    target_precompile_headers(comarca_core PRIVATE ${COMARCA_COMMON_HEADERS})
  else()
    target_precompile_headers(comarca_${name} REUSE_FROM comarca_core)
  endif()
endfunction()

# Code that no inner loop runs in builds in half the time with less optimisation.
set(lightly $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)

comarca_layer(core comarca_assets glm::glm fmt::fmt hwy::hwy TBB::tbb comarca::utf8proc ${CMAKE_DL_LIBS})
comarca_layer(noise comarca::core)
comarca_layer(terrain comarca::noise)
comarca_layer(populate comarca::terrain)
comarca_layer(retired comarca::populate)
comarca_layer(recipe comarca::populate nlohmann_json::nlohmann_json)
comarca_layer(world comarca::recipe comarca::retired)
comarca_layer(analysis comarca::world)
comarca_layer(io comarca::recipe PNG::PNG TIFF::TIFF ZLIB::ZLIB OpenEXR::OpenEXR comarca::cereal
              comarca::exif comarca::isal comarca::lcms2 comarca::stb comarca::tinygltf comarca::webpdemux pugixml::pugixml)
comarca_layer(models comarca::io comarca::meshoptimizer)
comarca_layer(export comarca::analysis comarca::models)
target_compile_options(comarca_recipe PRIVATE ${lightly})
foreach(target io export)  # so that the Godot extension can leave out the formats that it never writes
  target_compile_options(comarca_${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffunction-sections -fdata-sections>)
endforeach()

# What calls GDAL is a module that is loaded on first use, except where libraries are static. It
# shares C++ types with its loader, so its name holds the whole version.
file(GLOB gdal_sources CONFIGURE_DEPENDS src/io/gdal/*.cpp)
if(WIN32 OR APPLE)
  target_sources(comarca_io PRIVATE ${gdal_sources})
  target_link_libraries(comarca_io PUBLIC comarca::gdal FastFloat::fast_float)
  set_source_files_properties(${gdal_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  set_source_files_properties(src/io/gis/gdal.cpp PROPERTIES
    COMPILE_DEFINITIONS COMARCA_GDAL_MODULE="libcomarca-gdal-${PROJECT_VERSION}.so")
  if(COMARCA_GDAL)
    add_library(comarca_gdal_module MODULE ${gdal_sources})
    target_link_libraries(comarca_gdal_module PRIVATE comarca::io comarca::gdal FastFloat::fast_float)
    target_precompile_headers(comarca_gdal_module REUSE_FROM comarca_core)
    set_target_properties(comarca_gdal_module PROPERTIES OUTPUT_NAME comarca-gdal-${PROJECT_VERSION})
  endif()
endif()

# These include <windows.h> there, whose macros would reach the files that are compiled with them.
set_source_files_properties(src/core/base/parallel.cpp src/core/base/platform.cpp src/app/process.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
set_source_files_properties(src/app/command_line.cpp src/export/manifest.cpp src/library/c_worlds.cpp PROPERTIES
  COMPILE_DEFINITIONS COMARCA_VERSION="${PROJECT_VERSION}")

# Highway includes these files once for each instruction set; the kernels need a fixed vector width.
set_source_files_properties(src/core/base/simd.cpp src/noise/kernels.cpp src/noise/gullies.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# The C library's code, which the Godot extension holds too.
file(GLOB c_api_sources CONFIGURE_DEPENDS src/library/*.cpp)
list(FILTER c_api_sources EXCLUDE REGEX "/(recipe_files_.*|file_module)\\.cpp$")
add_library(comarca_c_api OBJECT ${c_api_sources})
target_link_libraries(comarca_c_api PUBLIC comarca::analysis)
target_compile_definitions(comarca_c_api PUBLIC COMARCA_BUILDING_LIBRARY)
target_include_directories(comarca_c_api PUBLIC src/library)

add_library(libcomarca SHARED)
target_link_libraries(libcomarca PRIVATE comarca_c_api)
if(WIN32)
  target_sources(libcomarca PRIVATE src/library/recipe_files_linked.cpp)
  target_link_libraries(libcomarca PRIVATE comarca::export)
else()
  # The module shares C++ types with the library, so its name holds the whole version.
  add_library(comarca_files MODULE src/library/file_module.cpp)
  target_link_libraries(comarca_files PRIVATE comarca::export)
  target_precompile_headers(comarca_files REUSE_FROM comarca_core)
  set_target_properties(comarca_files PROPERTIES OUTPUT_NAME comarca-files-${PROJECT_VERSION})
  target_sources(libcomarca PRIVATE src/library/recipe_files_loaded.cpp)
  target_compile_definitions(libcomarca PRIVATE COMARCA_MODULE="$<TARGET_FILE_NAME:comarca_files>")
  add_dependencies(libcomarca comarca_files)
endif()
target_include_directories(libcomarca PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/library>)
set_target_properties(libcomarca PROPERTIES
  PREFIX "" IMPORT_PREFIX "" EXPORT_NAME comarca PUBLIC_HEADER src/library/comarca.h VERSION ${PROJECT_VERSION} SOVERSION 0)
if(APPLE)
  target_link_options(libcomarca PRIVATE "LINKER:-exported_symbol,_comarca_*")
elseif(UNIX)
  target_link_options(libcomarca PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/library/symbols.map)
endif()
configure_file(src/library/comarca.h comarca.h COPYONLY)

if(COMARCA_APP)
  comarca_layer(viewer/render comarca::world comarca::models comarca::glad)
  comarca_layer(viewer/editor comarca::render comarca::export)
  comarca_layer(viewer/ui comarca::editor comarca::imgui)
  comarca_layer(app comarca::ui glfw CLI11::CLI11)
  foreach(target editor ui app)
    target_compile_options(comarca_${target} PRIVATE ${lightly})
  endforeach()

  # Two files make the context that `render` draws in, and one of them is left out.
  if(COMARCA_EGL)
    target_link_libraries(comarca_render PUBLIC OpenGL::EGL)
    set_source_files_properties(src/app/hidden_window.cpp PROPERTIES HEADER_FILE_ONLY ON)
  else()
    set_source_files_properties(src/viewer/render/gl/headless.cpp PROPERTIES HEADER_FILE_ONLY ON)
  endif()

  add_executable(comarca src/app/main.cpp)
  target_link_libraries(comarca PRIVATE comarca::app)
  set_target_properties(comarca PROPERTIES IMPORT_PREFIX program-)  # MinGW would give it the library's name
endif()

foreach(loader comarca comarca_files)
  if(TARGET ${loader} AND TARGET comarca_gdal_module)
    add_dependencies(${loader} comarca_gdal_module)
  endif()
endforeach()

if(WIN32)
  include(assets/windows/resources.cmake)
endif()
if(COMARCA_GODOT_HEADERS)
  include(src/engines/godot/extension/addon.cmake)
endif()
include(assets/embed.cmake)
include(assets/install.cmake)

add_executable(comarca_pins EXCLUDE_FROM_ALL tests/pins/main.cpp)
target_link_libraries(comarca_pins PRIVATE comarca::analysis comarca::models)

if(COMARCA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
