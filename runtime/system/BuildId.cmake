# usage: cmake -Doutput=FILE -Dobjects=LIST -P BuildId.cmake
set(digests "")
foreach(object IN LISTS objects)
  file(MD5 ${object} digest)
  string(APPEND digests ${digest})
endforeach()
string(MD5 digest ${digests})
string(SUBSTRING ${digest} 0 16 first)
string(SUBSTRING ${digest} 16 16 second)
file(WRITE ${output} "#include \"runtime/system/BuildId.h\"
const pragmeter::BuildId pragmeter::buildId = {0x${first}, 0x${second}};\n")
