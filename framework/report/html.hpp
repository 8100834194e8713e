#pragma once

#include <string>
#include <string_view>
#include <vector>

// Self-contained pages, in which text from files and plugins stays text.

namespace metaopt::report {

/// For an element's content or a quoted attribute, in HTML or SVG.
std::string html_text(std::string_view text);

/// A script element that only holds data. Read it with JSON.parse(document.getElementById(id).textContent).
std::string json_element(std::string_view id, std::string_view json);

struct Page {
  std::string title;                      ///< plain text; also the heading
  std::string body;                       ///< HTML, after the heading
  std::vector<std::string_view> styles;   ///< after page.css
  std::vector<std::string_view> scripts;  ///< run in order, after the body
};

/// The whole document. Its policy forbids every request; images must be data URLs.
std::string page_html(const Page& page);

}  // namespace metaopt::report
