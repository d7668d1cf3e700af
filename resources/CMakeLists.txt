# Installs the licence, the manual and the desktop files, and describes the Debian packages.

function(batchfetch_install_licence component package)
    install(FILES ../LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/${package}" RENAME copyright
        COMPONENT ${component})
endfunction()

batchfetch_install_licence(library libbatchfetch-dev)

if(BATCHFETCH_BUILD_CLI)
    batchfetch_install_licence(cli batchfetch-cli)
    install(DIRECTORY ../docs/ DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/batchfetch-cli" COMPONENT cli)
endif()

if(BATCHFETCH_BUILD_DESKTOP)
    set(icons "${CMAKE_INSTALL_DATADIR}/icons/hicolor")
    batchfetch_install_licence(desktop batchfetch)
    install(FILES batchfetch.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT desktop)
    install(FILES org.batchfetch.BatchFetch.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications" COMPONENT desktop)
    install(FILES org.batchfetch.BatchFetch.metainfo.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo" COMPONENT desktop)
    install(FILES org.batchfetch.BatchFetch.mime.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages"
        RENAME org.batchfetch.BatchFetch.xml COMPONENT desktop)
    install(FILES icons/batchfetch.svg DESTINATION "${icons}/scalable/apps" COMPONENT desktop)
    foreach(size 48 128 256)
        install(FILES icons/${size}/batchfetch.png DESTINATION "${icons}/${size}x${size}/apps" COMPONENT desktop)
    endforeach()
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The BatchFetch authors <nobody@batchfetch.invalid>" CACHE STRING
    "The packages' maintainer. Debian requires an address, and the project has none.")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_SOURCE_DIR}/debian_files.cmake")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION web)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# Plugins are loaded at run time, so dpkg-shlibdeps cannot see them. Qt's TLS plugin is in the package of
# QtNetwork, and it loads OpenSSL.
set(tls "libssl3 | libssl3t64, ca-certificates")
set(sqlite libqt6sql6-sqlite)

set(CPACK_DEBIAN_DESKTOP_PACKAGE_NAME batchfetch)
set(CPACK_DEBIAN_DESKTOP_DESCRIPTION "BatchFetch checks a list of links, a sitemap or a redirect map, says what to
fix, and compares each run with the last.
This package has the desktop application.")
set(CPACK_DEBIAN_DESKTOP_PACKAGE_DEPENDS "${tls}, ${sqlite}, qt6-qpa-plugins")
set(CPACK_DEBIAN_DESKTOP_PACKAGE_RECOMMENDS batchfetch-cli)
set(CPACK_DEBIAN_DESKTOP_PACKAGE_SUGGESTS chromium)

set(CPACK_DEBIAN_CLI_PACKAGE_NAME batchfetch-cli)
set(CPACK_DEBIAN_CLI_DESCRIPTION "BatchFetch checks a list of links, a sitemap or a redirect map, and writes
CSV, a workbook, JSON Lines or JUnit.
This package has the command and the manual.")
set(CPACK_DEBIAN_CLI_PACKAGE_DEPENDS "${tls}, ${sqlite}")
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS chromium)

# Debian's only package of Qt headers depends on the GUI libraries, so it is only suggested.
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libbatchfetch-dev)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "With these libraries a Qt program fetches many URLs at once, and checks, saves
and exports the results.
This package has the static libraries, their headers and their CMake package.
Building against them needs the headers of Qt 6.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SHLIBDEPS OFF)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libqt6network6 (>= ${Qt6_VERSION}), zlib1g-dev, ${tls}")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SUGGESTS "qt6-base-dev, ${sqlite}, libxml2-dev, libzip-dev, libxlsxwriter-dev, libqpdf-dev, libmd4c-dev")

include(CPack)
