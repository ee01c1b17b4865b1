#pragma once

#include <string>
#include <vector>

#include "server/init/script_list.h"
#include "server/init/script_reader.h"

namespace pgwisp::server {

/// A script's text, with the annotations of goose, dbmate, sqlx and Drizzle applied: what undoes a migration is blank,
/// and a comment that ends a statement is a semicolon. Every line keeps its number.
class Script {
 public:
  /// From `start` on, up to the next one.
  struct Section {
    std::size_t start;
    Wrapping wrapping;
  };

  /// Throws a message that names the line, for a text or an annotation that cannot be run.
  Script(std::string name, std::string text, Wrapping wrapping);
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }
  /// The first starts at 0.
  const std::vector<Section>& sections() const { return sections_; }
  ScriptReader& reader() { return reader_; }
  /// As "file:line", of the line that is `further` below the byte's.
  std::string place_of(const char* byte, std::size_t further = 0) const;

 private:
  void apply_annotations();

  std::string name_;
  std::string text_;
  ScriptReader reader_{text_};
  std::vector<Section> sections_;
};

/// Whether the statement's first tokens are those of `start`, in either case.
bool begins_with(std::string_view statement, std::string_view start);
/// Whether it is a COPY from the lines below it.
bool is_followed_by_data(std::string_view statement);

}  // namespace pgwisp::server
