# CPack runs this before it packs the files. Debian requires compressed man pages and a changelog in its own format.

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(GLOB compressed "${CPACK_TEMPORARY_DIRECTORY}/*/usr/share/man/man1/*.1")
file(GLOB folders "${CPACK_TEMPORARY_DIRECTORY}/*/usr/share/doc/*")
foreach(folder IN LISTS folders)
    get_filename_component(package "${folder}" NAME)
    file(WRITE "${folder}/changelog" "${package} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * See changes.md in the manual, which comes with batchfetch-cli.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")
    list(APPEND compressed "${folder}/changelog")
endforeach()
execute_process(COMMAND gzip -9nf ${compressed} COMMAND_ERROR_IS_FATAL ANY)
