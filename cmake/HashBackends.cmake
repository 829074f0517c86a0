# Writes OUTPUT, a C file that holds one hash of all FILES.
set(hashes "")
foreach(path IN LISTS FILES)
  file(SHA256 "${path}" hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
file(WRITE "${OUTPUT}" "__attribute__((visibility(\"default\"))) const char pp_backends_hash[] = \"${hash}\";\n")
