# Writes an assembler file that holds the zones of this machine's tzdata, for machines that have none.
set(PGWISP_ZONE_FOLDER /usr/share/zoneinfo CACHE PATH "The time zones to build into the server")
set(built_in_zones "${PROJECT_BINARY_DIR}/built_in_zones.s")

block()
  file(GLOB_RECURSE names RELATIVE "${PGWISP_ZONE_FOLDER}" "${PGWISP_ZONE_FOLDER}/*")
  list(FILTER names INCLUDE REGEX "^[A-Z]")
  if(NOT "Etc/UTC" IN_LIST names)
    message(FATAL_ERROR "${PGWISP_ZONE_FOLDER} has no time zones. Install tzdata, or name them in -DPGWISP_ZONE_FOLDER.")
  endif()
  # See types/time/zones/zone_sources.cpp for the layout.
  list(TRANSFORM names REPLACE ".+" ".asciz \"\\0\"\n.long 2f-1f\n1: .incbin \"${PGWISP_ZONE_FOLDER}/\\0\"\n2:\n")
  list(JOIN names "" records)
  file(CONFIGURE OUTPUT "${built_in_zones}" @ONLY CONTENT
       ".section .rodata\n.globl pgwisp_built_in_zones\npgwisp_built_in_zones:\n${records}.byte 0\n\
.section .note.GNU-stack,\"\",%progbits\n")
endblock()

enable_language(ASM)
add_library(pgwisp_zones STATIC "${built_in_zones}")
set_target_properties(pgwisp_zones PROPERTIES COMPILE_OPTIONS "")
