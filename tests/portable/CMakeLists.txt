foreach(program play_match write_definition)
  add_executable(${program} ${program}.c)
  target_link_libraries(${program} PRIVATE content)
endforeach()
