# Writes the man page from `docproof --help`, so that the two cannot differ.
# cmake -DPROGRAM=... -DTEMPLATE=... -DOUTPUT=... -DVERSION=... -P ManPage.cmake

execute_process(COMMAND "${PROGRAM}" --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ".*\nOPTIONS:\n" "" OPTIONS "${help}")
string(REGEX REPLACE "\n([A-Z][A-Za-z ]*):\n" "\n.SS \\1" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n  (-[^ \n]*( <[^>]*>)?) +- " "\n.TP\n.B \\1\n" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n\n+" "\n" OPTIONS "${OPTIONS}")
string(REPLACE "-" "\\-" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)
configure_file("${TEMPLATE}" "${OUTPUT}" @ONLY)
