# cmake -DNAME=SYMBOL -DOUTPUT=FILE.c "-DINPUTS=FILE;..." -P embed.cmake
# Defines a C string that holds the files' text, with a newline after each.
set(hex "")
foreach(input IN LISTS INPUTS)
  file(READ "${input}" content HEX)
  string(APPEND hex "${content}0a")
endforeach()
string(REGEX REPLACE ".." "'\\\\x\\0'," characters "${hex}")
file(WRITE "${OUTPUT}" "const char ${NAME}[] = {${characters}0};\n")
