include(${PROJECT_SOURCE_DIR}/framework/cmake/embed_text.cmake)
metaopt_part(replay)
foreach(script IN ITEMS controls genes grid solution status timeline population mating generation tree charts player
    front_plots front start)
  metaopt_embed_text(metaopt_replay replay_${script} ${CMAKE_CURRENT_LIST_DIR}/page/${script}.js)
endforeach()
metaopt_embed_text(metaopt_replay replay_style ${CMAKE_CURRENT_LIST_DIR}/page/player.css)
target_link_libraries(metaopt_program PRIVATE metaopt_replay)
