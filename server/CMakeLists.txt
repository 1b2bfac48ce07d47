include(embed_files.cmake)

# A part is the C files of its folder. Others see only its include/, and only if they link it.
function(add_part name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC include)
  target_link_libraries(${name} ${ARGN})
endfunction()

add_subdirectory(sim)
add_subdirectory(content)
add_subdirectory(projection)
add_subdirectory(replication)
add_subdirectory(host)
add_subdirectory(source)
add_subdirectory(soak)
add_subdirectory(cli)
