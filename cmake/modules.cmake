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

# batchfetch_add_module(NAME [USES module...]) builds the folder NAME as the static library batchfetch_NAME.
#
# Code includes a module's header as "NAME/header.h". The folder above NAME is on no include path, since it would
# offer every module. Instead each module has a folder of forwarding headers in the build tree, so an include of a
# module that is not in USES does not compile.
function(batchfetch_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" USES)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${name}/*.cpp)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${name}/*.h)
    foreach(header IN LISTS headers)
        file(CONFIGURE OUTPUT "${BatchFetch_BINARY_DIR}/modules/${name}/${header}"
            CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${header}\"\n")
    endforeach()
    add_library(batchfetch_${name} STATIC ${sources} ${headers})
    batchfetch_configure_target(batchfetch_${name})
    batchfetch_use_modules(batchfetch_${name} ${name} ${arg_USES})
    set_target_properties(batchfetch_${name} PROPERTIES EXPORT_NAME private_${name} POSITION_INDEPENDENT_CODE ON)
    target_compile_features(batchfetch_${name} PUBLIC cxx_std_20)
    target_include_directories(batchfetch_${name} PUBLIC "$<BUILD_INTERFACE:${BatchFetch_SOURCE_DIR}/core/include>")
    target_link_libraries(batchfetch_${name} PUBLIC Qt6::Core Qt6::Network)
endfunction()
