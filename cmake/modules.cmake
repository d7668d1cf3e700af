# Applies the project's compiler settings. All are PRIVATE, so that none reaches a project that embeds a library.
function(batchfetch_configure_target target)
    set_target_properties(${target} PROPERTIES AUTOMOC ON CXX_EXTENSIONS OFF)
    target_compile_features(${target} PRIVATE cxx_std_20)
    target_compile_definitions(${target} PRIVATE
        BATCHFETCH_VERSION="${BatchFetch_VERSION}" ZLIB_CONST
        QT_NO_KEYWORDS QT_NO_URL_CAST_FROM_STRING QT_NO_NARROWING_CONVERSIONS_IN_CONNECT)
    if(NOT "ASCII_LITERALS" IN_LIST ARGN)
        target_compile_definitions(${target} PRIVATE QT_NO_CAST_FROM_ASCII)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_NONSTDC_NO_WARNINGS)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /bigobj /utf-8)
    endif()
endfunction()

# Gives a Windows program its icon, version data and manifest, and a stack as large as it has on Linux.
function(batchfetch_describe_program target description)
    if(NOT WIN32)
        return()
    endif()
    set(resources "${BatchFetch_SOURCE_DIR}/resources")
    configure_file("${resources}/windows/program.rc.in" ${target}.rc @ONLY)
    target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${target}.rc")
    set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/${target}.rc" PROPERTIES
        OBJECT_DEPENDS "${resources}/windows/program.manifest;${resources}/icons/batchfetch.ico")
    if(MSVC)
        target_link_options(${target} PRIVATE /MANIFEST:NO /STACK:8388608)
    else()
        target_link_options(${target} PRIVATE LINKER:--stack,8388608)
    endif()
endfunction()

# Links a target to modules, and puts their headers, and no others, on its include path.
function(batchfetch_use_modules target)
    foreach(module IN LISTS ARGN)
        target_include_directories(${target} PRIVATE "${BatchFetch_BINARY_DIR}/modules/${module}")
        if(NOT target STREQUAL batchfetch_${module})
            target_link_libraries(${target} PRIVATE batchfetch_${module})
        endif()
    endforeach()
endfunction()

# batchfetch_glob(RESULT PATTERN) finds files at any depth, but not in a folder named after another system.
function(batchfetch_glob result pattern)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${pattern})
    if(WIN32)
        list(FILTER files EXCLUDE REGEX "/unix/")
    else()
        list(FILTER files EXCLUDE REGEX "/windows/")
    endif()
    if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
        list(FILTER files EXCLUDE REGEX "/linux/")
    endif()
    set(${result} ${files} PARENT_SCOPE)
endfunction()

# batchfetch_add_module(NAME [USES module...]) builds the folder NAME as the static library batchfetch_NAME.
#
# Code includes a module's header as "NAME/header.h". The folder above NAME is on no include path, since it would
# offer every module. Instead each module has a folder of forwarding headers in the build tree, so an include of a
# module that is not in USES does not compile.
function(batchfetch_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" USES)
    batchfetch_glob(sources ${name}/*.cpp)
    batchfetch_glob(headers ${name}/*.h)
    foreach(header IN LISTS headers)
        file(CONFIGURE OUTPUT "${BatchFetch_BINARY_DIR}/modules/${name}/${header}"
            CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${header}\"\n")
    endforeach()
    add_library(batchfetch_${name} STATIC ${sources} ${headers})
    batchfetch_configure_target(batchfetch_${name})
    batchfetch_use_modules(batchfetch_${name} ${name} ${arg_USES})
    set_target_properties(batchfetch_${name} PROPERTIES EXPORT_NAME private_${name} POSITION_INDEPENDENT_CODE ON)
    target_compile_features(batchfetch_${name} PUBLIC cxx_std_20)
    # Before Xcode 26, <stop_token> needs this.
    target_compile_options(batchfetch_${name} PUBLIC $<$<CXX_COMPILER_ID:AppleClang>:-fexperimental-library>)
    target_include_directories(batchfetch_${name} PUBLIC "$<BUILD_INTERFACE:${BatchFetch_SOURCE_DIR}/core/include>")
    target_link_libraries(batchfetch_${name} PUBLIC Qt6::Core Qt6::Network)
endfunction()
