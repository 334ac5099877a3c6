add_module(hipladder_listing SOURCES layout.cpp listing.cpp LINK hipladder_network fmt::fmt)

add_module(sorting_network_tool
  SOURCES json.cpp proof.cpp svg.cpp text.cpp
  LINK hipladder_listing hipladder_zero_one)

add_program(sorting_network SOURCES main.cpp LINK sorting_network_tool hipladder_common)
