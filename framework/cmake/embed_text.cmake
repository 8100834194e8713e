include_guard(GLOBAL)

# metaopt_embed_text(TARGET NAME FILE) lets TARGET include "embedded/NAME.hpp", which holds the file's text as the
# std::string_view metaopt::embedded::NAME. The header is made at configure time, so that linters find it.
function(metaopt_embed_text target name file)
  file(READ ${file} text)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded/${name}.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace metaopt::embedded {
inline constexpr std::string_view @name@ = R"embedded(@text@)embedded";
}
]])
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
