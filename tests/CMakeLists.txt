pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
add_subdirectory(unit)
add_subdirectory(fuzz)
add_subdirectory(portable)

# The system's Python comes first, because that is the one that has its enet and msgpack packages.
find_program(SALIENT_PYTHON python3 HINTS /usr/bin REQUIRED)
set(python_environment SALIENT_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} PYTHONDONTWRITEBYTECODE=1
                       PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/e2e/harness:${CMAKE_CURRENT_SOURCE_DIR}/e2e/tools)

# Each test_*.py is a test of its own, so that ctest can run them side by side.
function(add_python_tests folder)
  file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${folder}/test_*.py)
  foreach(script IN LISTS scripts)
    get_filename_component(module ${script} NAME_WE)
    get_filename_component(directory ${script} DIRECTORY)
    string(REPLACE "test_" "${folder}/" name ${module})
    add_test(NAME ${name} COMMAND ${SALIENT_PYTHON} -m unittest -v ${module} WORKING_DIRECTORY ${directory})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${python_environment}" LABELS ${folder}
                                            SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
  endforeach()
endfunction()

add_python_tests(portable)
add_python_tests(deploy)
set_tests_properties(deploy/image PROPERTIES COST 1000)
add_python_tests(csharp)
# The C# suites run the driver that csharp/build compiles.
get_directory_property(csharp_suites TESTS)
list(FILTER csharp_suites INCLUDE REGEX "^csharp/")
list(REMOVE_ITEM csharp_suites csharp/build csharp/package)
set_tests_properties(csharp/build PROPERTIES FIXTURES_SETUP csharp_driver COST 1000)
set_tests_properties(${csharp_suites} PROPERTIES FIXTURES_REQUIRED csharp_driver)
add_python_tests(godot)
set_tests_properties(godot/frame_cost PROPERTIES RUN_SERIAL ON)
add_python_tests(e2e)
# The browser's suites take all the processor that they can, so they take turns, beside suites that wait.
get_directory_property(browser_suites TESTS)
list(FILTER browser_suites INCLUDE REGEX "^e2e/browser")
set_tests_properties(${browser_suites} PROPERTIES RESOURCE_LOCK browser COST 100)
set_tests_properties(e2e/enet e2e/released e2e/spectator_delay e2e/good_clients_stay e2e/love_client e2e/relay
                     e2e/lossy e2e/hostile PROPERTIES COST 50)
# Its round trip must be the one that it sets, and not one that other tests add to.
set_tests_properties(e2e/latency PROPERTIES RUN_SERIAL ON)

add_executable(showcase_client e2e/clients/showcase_client.c)
target_link_libraries(showcase_client PRIVATE salient::client)

# Only the long checks run it, but the linter needs it in every build.
add_executable(tank_player long/tank_player.c)
target_link_libraries(tank_player PRIVATE content sim_internals)

option(SALIENT_LONG_TESTS "Add the checks that are too slow for every change" OFF)
if(SALIENT_LONG_TESTS)
  add_python_tests(long)
  # The others each want every core, so they take turns. This one mostly waits, and runs beside them.
  get_directory_property(others TESTS)
  list(FILTER others INCLUDE REGEX "^long/")
  list(REMOVE_ITEM others long/churn)
  set_tests_properties(${others} PROPERTIES RESOURCE_LOCK cores)
  set_tests_properties(long/churn PROPERTIES COST 10000)
endif()
