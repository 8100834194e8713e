include(${PROJECT_SOURCE_DIR}/framework/cmake/embed_text.cmake)
metaopt_embed_text(metaopt_report page_style ${CMAKE_CURRENT_LIST_DIR}/page.css)
