# Each layer sees only the headers of those below it: match -> ai -> rules, nav -> world.
add_library(sim_api INTERFACE)
target_include_directories(sim_api INTERFACE include)

# Each of these saves 2% of a tick, and neither changes a bit. The first is slow to compile with
# sanitizers, and the second would take minutes to link all the tests.
if(NOT SALIENT_SANITIZE)
  add_compile_options($<$<CONFIG:Release>:-O3>)
endif()
if(NOT SALIENT_TESTS AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
endif()

function(add_sim_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  add_library(sim_${name} STATIC ${sources})
  target_include_directories(sim_${name} PUBLIC ${name})
  target_link_libraries(sim_${name} PUBLIC sim_api ${ARGN})
endfunction()

add_sim_layer(world m)
add_sim_layer(nav sim_world)
target_include_directories(sim_nav PUBLIC nav/flow nav/patches)
add_sim_layer(rules sim_world)
target_include_directories(sim_rules PUBLIC rules/weapons)
add_sim_layer(ai sim_nav sim_rules)
target_include_directories(sim_ai PUBLIC ai/terrain ai/senses ai/squad ai/soldier ai/vehicles ai/command)

add_library(sim STATIC edits.c footprint.c match.c match_queries.c plan.c)
target_link_libraries(sim PUBLIC sim_api PRIVATE sim_ai)

add_library(sim_internals INTERFACE)
target_include_directories(sim_internals INTERFACE .)
target_link_libraries(sim_internals INTERFACE sim sim_ai)
