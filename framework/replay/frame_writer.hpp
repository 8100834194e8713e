#pragma once

#include <map>
#include <string>

#include <vector>

#include "replay/breeding_writer.hpp"
#include "replay/frame.hpp"
#include "replay/json.hpp"

namespace metaopt::replay {

/// Turns frames, in order, into JSON, and has the problem draw them. Frames that look alike share a picture.
class FrameWriter {
 public:
  FrameWriter(const abi::Problem& problem, const Terms& terms, std::size_t most_picture_bytes)
      : problem_(problem), terms_(terms), pictures_(most_picture_bytes), breeding_(problem, terms, pictures_) {}

  void add(const Frame& frame);
  [[nodiscard]] std::size_t bytes() const { return frames_.size() + pictures_.text().size(); }
  /// The text of `head`, an object, with the frames and all that they refer to as its last members.
  [[nodiscard]] std::string after(Json head) const;
  /// What it had to leave out.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  using Marks = std::vector<std::uint8_t>;

  void add_solution(const Frame& frame, Json& json);
  [[nodiscard]] Marks marks_of(const Frame& frame) const;
  /// Where a gene is listed. A model lists its variables in the order of their declaration.
  [[nodiscard]] std::size_t place_of(std::size_t position) const;
  [[nodiscard]] Genome partial_genome(const std::vector<Choice>& path) const;
  [[nodiscard]] std::string partial_genes(const std::vector<Choice>& path) const;
  [[nodiscard]] std::string drawn(abi::Picture kind, const Genome& genome, const Marks& marks) const;
  Json path_json(const std::vector<Choice>& path);

  const abi::Problem& problem_;
  const Terms& terms_;
  Pictures pictures_;
  BreedingWriter breeding_;
  std::string frames_;
  std::vector<Choice> last_path_;
  std::map<std::string, std::string> position_labels_;  ///< of the tree's choices, by their number on the page
  std::map<std::string, std::string> value_labels_;

  bool dropped_levels_ = false;
};

}  // namespace metaopt::replay
